"""What the reworder reads and writes. Training and the runtime share this."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tokenizers import Tokenizer

AIMS = ("polite", "direct", "firm", "formal", "casual", "plain", "terse", "full")
START, PADDING, END = 0, 1, 2
COMMON_PIECES = (
    6000  # The vocabulary's first pieces may always be written. Others need a cause in the source.
)
LONGEST = 72  # Pieces in a sentence.
SLOT = "§"  # With a number after it, this stands for text that must be copied.
UNTOLD, KEEP, CHANGE = range(3)  # What the model is told of each piece.

Spans = Sequence[tuple[int, int]]


class Verdict(NamedTuple):
    """The chance of each mark that a reader might give. They add up to one."""

    send: float
    short: float  # It keeps the meaning, and falls short of the aim.
    broken: float
    changed: float


def to_pieces(text: str, trouble: Spans | None, tokenizer: "Tokenizer") -> tuple[list[int], list[int]]:
    """Piece ids and their hints. With no `trouble`, the model must find it alone."""
    # The space gives the first word the pieces that it would have later in a sentence.
    encoding = tokenizer.encode(" " + text, add_special_tokens=False)
    hints = [
        UNTOLD if trouble is None else CHANGE if any(a < end - 1 <= b for a, b in trouble) else KEEP
        for _, end in encoding.offsets
    ]
    return [START, *encoding.ids, END], [UNTOLD, *hints, UNTOLD]
