"""Builds the bundled vocabulary from MeSH, MONDO and HPO."""
