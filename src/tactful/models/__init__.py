"""The shipped encoder's runtime."""
