"""The PyTorch modules and their trainer. Nothing outside this package imports PyTorch.

Every batch of sequences is flat: it has one row for each item, and comes with the lengths.
"""
