"""Annotating in several processes: a stream in a pool, or a corpus in shards on Ray."""
