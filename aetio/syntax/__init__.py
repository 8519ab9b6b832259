"""What is the grammar of this text? Sentences, tokens, trees, and the graph that patterns match."""
