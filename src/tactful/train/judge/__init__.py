"""Trains the model that judges a rewording."""
