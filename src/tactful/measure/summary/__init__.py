"""Scores summed up by any field, and conversations turn by turn."""
