"""Intent classifiers: what a message to a chatbot asks for."""
