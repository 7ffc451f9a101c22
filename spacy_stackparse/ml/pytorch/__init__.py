"""The layers that the networks' PyTorch modules share, and their trainer.

Every batch of sequences is flat: it has one row for each item, and comes with the lengths.
"""
