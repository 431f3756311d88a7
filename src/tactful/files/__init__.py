"""Reading and writing messages."""
