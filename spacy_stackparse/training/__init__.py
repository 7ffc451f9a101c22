"""Config generation, corpus readers and what else `spacy train` needs."""
