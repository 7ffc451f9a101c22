"""The tokenizer that learns from a treebank's characters.

A gap is the place before a character that isn't a space. Each is inside a word, between two words
of a multi-word token, or between two tokens.
"""
