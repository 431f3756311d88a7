"""Trains the model that rewords a sentence."""
