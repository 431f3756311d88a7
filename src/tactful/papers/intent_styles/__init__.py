"""Zhang and Yu: what the style of its training data does to an intent classifier."""
