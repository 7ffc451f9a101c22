"""The network that finds the words that open a sentence."""
