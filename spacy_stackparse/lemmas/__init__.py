"""Choosing a lemma: candidates from a treebank, a dictionary and guesses, and one ranker."""
