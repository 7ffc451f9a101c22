"""Complete training configs, from a few settings."""
