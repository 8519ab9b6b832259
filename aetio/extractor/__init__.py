"""What does this sentence give as a cause, and of what? Matches become scored, linked mentions."""
