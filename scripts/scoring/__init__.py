"""Training data for the scorers of the bundled pattern sets, and the learner."""
