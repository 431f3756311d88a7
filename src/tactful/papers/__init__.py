"""What exists only to reproduce a published method, one folder a paper. A default run loads none of it."""
