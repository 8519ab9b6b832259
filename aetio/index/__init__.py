"""Where are the parsed sentences kept? In immutable segments, named by a manifest."""
