"""Runs work on threads, on processes or on Ray, and resumes it."""
