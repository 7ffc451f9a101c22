"""From scores to trees, in NumPy."""
