"""`stackparse serve`: the pipelines over HTTP, and a page for viewing and correcting trees."""
