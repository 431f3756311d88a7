"""Holds documents, templates and a bot's replies to a house style, and mends them."""
