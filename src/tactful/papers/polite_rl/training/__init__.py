"""Trains the classifier and the replier."""
