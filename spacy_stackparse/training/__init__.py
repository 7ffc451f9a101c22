"""Making pipelines: data, configs and the loop, and distilling, adapting and optimizing."""
