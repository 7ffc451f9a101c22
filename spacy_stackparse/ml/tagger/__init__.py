"""The classifiers of tagsets and lemmas, and the decoding of their scores."""
