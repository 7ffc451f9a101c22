"""Adapting a trained pipeline to a new genre, language or treebank."""
