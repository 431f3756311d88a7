"""The words that a pattern can begin with, so that a rule is tried only where it has a chance."""

import re
from collections import deque

# A run of plain letters, a group's opening bracket, a class, an escape, or any other character.
_PIECE = re.compile(r"[a-z']+(?![?*+{])|\((?:\?(?:[:>]|<?[=!])?)?|\[\^?\]?(?:\\.|[^\]])*\]|\\.|.", re.DOTALL)
_REPEAT = re.compile(r"([?*+]|\{(\d*),?\d*\})[?+]?")
_LETTERS = re.compile(r"\[[\w',.;:!?]+\]")

# A piece of a pattern, whether it may be absent, and whether it may come twice.
_Piece = tuple[str, bool, bool]
# Openings that may grow longer, and those that can grow no more.
_Openings = tuple[set[str], set[str]]


def openings(pattern: str) -> frozenset[str]:
    """Every match begins with one of these. Each is a whole word and its space, or the start of a word.

    Whatever is not understood ends an opening early, at worst at "", which costs time but loses no match.
    """
    pieces = _pieces(pattern)
    if any(text == "(?" for text, _, _ in pieces):  # A flag or a named group.
        return frozenset({""})
    growing, finished, _ = _group(pieces)
    return frozenset(growing | finished)


def _pieces(pattern: str) -> deque[_Piece]:
    pieces: deque[_Piece] = deque()
    position = 0
    while piece := _PIECE.match(pattern, position):
        repeat = _REPEAT.match(pattern, piece.end())
        position = (repeat or piece).end()
        is_optional = repeat is not None and (repeat[1] in "?*" or repeat[2] in ("", "0"))
        pieces.append((piece[0], is_optional, repeat is not None and repeat[1] != "?"))
    return pieces


def _group(pieces: deque[_Piece]) -> tuple[set[str], set[str], _Piece]:
    """Reads alternatives up to the closing bracket, which it returns after their openings."""
    earlier: set[str] = set()
    growing, finished = {""}, set[str]()
    while pieces and pieces[0][0] != ")":
        if pieces[0][0] == "|":
            pieces.popleft()
            earlier, growing = earlier | growing, {""}
        else:
            longer, ended = _item(pieces)
            finished |= {start + end for start in growing for end in ended}
            growing = {start + end for start in growing for end in longer}
    return earlier | growing, finished, pieces.popleft() if pieces else ("", False, False)


def _item(pieces: deque[_Piece]) -> _Openings:
    text, is_optional, repeats = pieces.popleft()
    growing, finished = set[str](), {""}
    if text.startswith("("):
        growing, finished, (_, is_optional, repeats) = _group(pieces)
        if text[-1] in "=!":  # A look ahead or behind takes no letter.
            return {""}, set()
    elif text == " ":
        finished = {" "}
    elif _LETTERS.fullmatch(text):
        growing, finished = set(text[1:-1]), set()
    elif text[0] not in ".^$[\\" or (text[0] == "\\" and not text[-1].isalnum()):
        growing, finished = {text.removeprefix("\\")}, set()
    if repeats:
        growing, finished = set(), finished | growing
    return growing | {""} if is_optional else growing, finished
