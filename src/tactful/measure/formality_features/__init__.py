"""Pavlick and Tetreault's feature model of formality. It needs the `features` extra."""
