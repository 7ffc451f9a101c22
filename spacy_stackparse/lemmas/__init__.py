"""Choosing a lemma: from a user's lexicon, the treebank, a dictionary and the network's guesses."""
