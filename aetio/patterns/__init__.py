"""Which sentences have this shape? The pattern notation, and the matcher that runs it."""
