"""A dialog's history as people write it in one cell or argument."""

import json
from typing import Any


def decoded(cell: Any) -> Any:
    """A spreadsheet holds a list as JSON text. Any other cell is returned as it is."""
    if isinstance(cell, str) and cell.lstrip().startswith("["):
        try:
            listed = json.loads(cell)
        except (ValueError, RecursionError):
            return cell
        if all(isinstance(item, str) for item in listed) or all(isinstance(item, dict) for item in listed):
            return listed
    return cell


def turns_of(history: str) -> list[str]:
    """One turn on each line, or a JSON list of turns."""
    listed = decoded(history)
    is_list = isinstance(listed, list) and all(isinstance(turn, str) for turn in listed)
    return [turn.strip() for turn in (listed if is_list else history.splitlines()) if turn.strip()]
