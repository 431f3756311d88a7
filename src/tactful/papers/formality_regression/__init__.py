"""Pavlick and Tetreault: a ridge regression on the features of `measure/formality_features`."""
