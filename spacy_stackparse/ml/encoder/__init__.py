"""The encoder: each word's representation, and the tagger's states."""
