"""Politeness strategies and their detector."""
