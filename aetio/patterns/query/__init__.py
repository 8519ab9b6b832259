"""Searching: four kinds of query, each read as a pattern, and the sentences that it finds."""
