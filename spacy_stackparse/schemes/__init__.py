"""Annotation schemes: telling them apart, explaining them, and rewriting UD trees as ClearNLP's."""
