"""Whatever offers edits to a message, one file or folder each."""
