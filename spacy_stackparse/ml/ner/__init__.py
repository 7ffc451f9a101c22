"""The network that finds named entities, and its decoder."""
