"""Reads numbers as people and spreadsheets write them."""

import math
import re

_PLAIN = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_COMMA_GROUPS = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_OTHER_GROUPS = re.compile(r"[+-]?[1-9]\d{0,2}(?:(?:\.\d{3})+,\d+|(?:[ '’\xa0\u202f]\d{3})+(?:[.,]\d+)?)")


def parse_number(cell: str, decimal_comma: bool = False) -> float:
    """The number in a cell. Raises ValueError with what is wrong, to follow the cell's value in a message."""
    text = cell.strip().removeprefix("'").replace("−", "-")
    if _COMMA_GROUPS.fullmatch(text):
        if text.count(",") > 1 or "." in text:
            text = text.replace(",", "")
        elif not decimal_comma:
            raise ValueError(
                f"could mean {text.replace(',', '.')} or {text.replace(',', '')}. Write one of those"
            )
    elif _OTHER_GROUPS.fullmatch(text):
        text = re.sub(r"[ '’\xa0\u202f]|\.(?=.*,)", "", text)
    text = text.replace(",", ".")
    if not _PLAIN.fullmatch(text) or not math.isfinite(number := float(text)):
        raise ValueError("is not a number. Correct it, or leave the cell empty")
    return number


def is_number(cell: str) -> bool:
    try:
        parse_number(cell, decimal_comma=True)
    except ValueError:
        return False
    return True
