"""From a few known pairs to a pattern set: suggest, let a person decide, propose more pairs, and again."""
