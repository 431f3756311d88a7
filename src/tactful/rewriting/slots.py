"""A sentence as a model reads it: on one line, with a numbered slot for whatever must be copied exactly."""

import re
from dataclasses import dataclass

from tactful.models.wording import SLOT
from tactful.text.message import Message

_UNSEEN = r"\x00-\x08\x0e-\x1f\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff"
_OTHER_SIGNS = r"\u0250-\u1fff\u2190-\U0010ffff"
# Emoji, other scripts, and words with a hidden character: the model would spell them byte by byte, and slip.
_UNSPELLABLE = rf"(?<!\w)\w*[{_UNSEEN}][\w{_UNSEEN}]*|[{SLOT}{_OTHER_SIGNS}][\u200d{_OTHER_SIGNS}]*"


@dataclass(frozen=True)
class Slotted:
    text: str
    fillings: tuple[str, ...]
    offsets: tuple[int, ...]  # For each offset in the sentence, the one in `text`.

    @classmethod
    def of(cls, message: Message) -> "Slotted":
        original = message.text
        ends = {span.start: span.end for span in message.protected}
        ends = {match.start(): match.end() for match in re.finditer(_UNSPELLABLE, original)} | ends
        text, fillings, offsets = "", [], [0]
        while (at := len(offsets) - 1) < len(original):
            end = ends.get(at, at + 1)
            if at in ends:
                fillings.append(original[at:end])
                text += f"{SLOT}{len(fillings)}"
            elif not original[at].isspace():
                text += original[at].replace("’", "'")
            elif not text.endswith(" "):
                text += " "
            offsets += [len(text)] * (end - at)
        return cls(text, tuple(fillings), tuple(offsets))

    def filled(self, wording: str) -> str | None:
        """None if the wording makes up a slot, or has a character that is neither whole nor the writer's."""
        slots = [f"{SLOT}{number + 1}" for number in range(len(self.fillings))]
        pattern = "|".join([*reversed(slots), SLOT])
        found = re.findall(pattern, wording)
        if (
            SLOT in found
            or len(set(found)) < len(found)
            or any(not c.isascii() for c in set(wording) - set(self.text))
        ):
            return None
        return re.sub(pattern, lambda slot: self.fillings[slots.index(slot.group())], wording)
