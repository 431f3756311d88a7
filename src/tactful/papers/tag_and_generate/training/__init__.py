"""Trains the tagger and the generator of Madaan et al."""
