"""Reads a name that was made for a program."""

import re


def in_words(intent: str) -> str:
    """ORDER_STATUS and orderStatus as "order status"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", intent).lower().split())
