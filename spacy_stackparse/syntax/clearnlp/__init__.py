"""Rewriting UD trees in ClearNLP's scheme, which spaCy's English pipelines use."""
