"""Finds requests, questions and markers in a message, and changes them into sound English."""
