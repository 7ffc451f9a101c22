"""Training a student on what a teacher makes of raw text."""
