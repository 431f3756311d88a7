"""One trainer per model."""
