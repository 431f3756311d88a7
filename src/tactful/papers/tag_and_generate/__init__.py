"""Madaan et al.: a tagger says where courtesy would go, and a generator writes it."""
