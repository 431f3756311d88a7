"""For a chatbot's replies: a shop's domain, the turn that a reply takes, and `wrap_bot`."""
