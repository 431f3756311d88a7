"""The message, its tokens and protected spans, and the only splicer."""
