"""From corpora to batches of training examples: readers, the batcher and augmenters."""
