"""A language server that shows `check`'s findings as one types."""
