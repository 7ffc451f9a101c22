"""What `stackparse optimize` does to a trained pipeline."""
