"""Adapting a trained pipeline to a new genre."""
