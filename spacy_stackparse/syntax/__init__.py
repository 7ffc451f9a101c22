"""Trees: decoders, UD's rules, the enhanced graph, spaCy's English scheme and noun chunks."""
