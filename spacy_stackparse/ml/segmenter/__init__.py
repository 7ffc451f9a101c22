"""The network that finds the gaps between words in running characters."""
