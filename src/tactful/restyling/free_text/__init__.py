"""Takes what a chat model wrote only if it says the same, and turns it into edits."""
