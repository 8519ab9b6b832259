"""Bootstrapping with a simulated reviewer: to fit the order of suggestions, and to measure it."""
