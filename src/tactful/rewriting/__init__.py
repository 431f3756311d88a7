"""Planning, editing and checking rewrites."""
