"""Reads what a command is given besides plain messages."""
