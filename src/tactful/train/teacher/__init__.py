"""Trains a larger model that is never shipped. It labels real text for the encoder to learn from."""
