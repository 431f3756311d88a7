"""Translators, and which strategies survive them."""
