"""Gathers a streamed reply into whole sentences, and gives them back in the stream's own kind of chunk."""

import re
from typing import Any

from tactful.bots.shapes import Place, texts_in, with_text
from tactful.text.message import MAX_CHARACTERS, Message

_MAY_END = re.compile(r"[.!?…\n]")
_NEAR = 12  # Characters after an end mark within which the next sentence begins.
_LONGEST = MAX_CHARACTERS // 10
_PAIRS = {"{": "}", "[": "]", "(": ")", "“": "”"}


class Sentences:
    """`add` each chunk. When that gives a text, and at the end with `rest`, `release` what is to be sent."""

    def __init__(self) -> None:
        self.rest = ""
        self._held: list[tuple[Any, Place | None]] = []

    def add(self, chunk: Any) -> str | None:
        """The sentences that are now complete. A chunk with no words keeps its turn, and may give ""."""
        place, text = next(texts_in(chunk), (None, ""))
        self._held.append((chunk, place))
        self.rest += text
        if not self.rest:
            return ""
        cut = _complete(self.rest) if text and _MAY_END.search(self.rest[-len(text) - _NEAR :]) else 0
        if not cut and len(self.rest) > _LONGEST and not self.rest.count("```") % 2:
            cut = self.rest.rfind(" ") + 1 or len(self.rest)
        ready, self.rest = self.rest[:cut], self.rest[cut:]
        return ready or None

    def release(self, text: str, is_last: bool = False) -> list[Any]:
        """The chunks held so far. The first with words takes all of `text`. Others keep only their data."""
        if is_last:
            self.rest = ""
        held, self._held = self._held, self._held[-1:] if self.rest else []
        # The newest chunk stays to carry the next sentence, unless there is no other to carry this one.
        if self.rest and any(place is not None for _, place in held[:-1]):
            held = held[:-1]
        chunks = []
        for chunk, place in held:
            chunks.append(chunk if place is None else with_text(chunk, place, text))
            text = text if place is None else ""
        return [chunk for chunk in chunks if not isinstance(chunk, str) or chunk]


def _complete(text: str) -> int:
    """Where the last sentence begins, unless code, a quotation or a placeholder is still open there."""
    if text.count("```") % 2:
        return 0
    # A capital shows whether a mark and a space have ended the sentence, without waiting for the next.
    sentences = Message.parse(f"{text}The" if re.search(r"[.!?]\s+\Z", text[-_NEAR:]) else text).sentences
    if len(sentences) < 2:
        return 0
    # A bullet, a fence or a mark of emphasis goes with what follows it.
    between = text[sentences[-2].end : sentences[-1].start]
    cut = sentences[-2].end + len(re.match(r"\S*\s*", between)[0])  # type: ignore[index]
    done = text[:cut]
    is_open = any(done.count(mark) % 2 for mark in '`"') or any(
        done.count(a) > done.count(b) for a, b in _PAIRS.items()
    )
    return 0 if is_open or not done[-1].isspace() else cut
