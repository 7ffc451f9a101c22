"""The biaffine scorers of arcs and labels."""
