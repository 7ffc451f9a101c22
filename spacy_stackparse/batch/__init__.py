"""A corpus through a pipeline: in this process, in a pool of workers, or in shards on Ray."""
