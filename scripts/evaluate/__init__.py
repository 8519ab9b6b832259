"""Accuracy on gold data."""
