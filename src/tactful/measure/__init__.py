"""Scores, readers, ratings and corpus comparison."""
