"""Annotating a corpus in shards, on Ray."""
