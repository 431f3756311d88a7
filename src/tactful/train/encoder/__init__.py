"""Trains the shipped encoder."""
