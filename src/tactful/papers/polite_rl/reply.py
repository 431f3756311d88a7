"""A replier's answer, with what its reader should be told about it."""

import re
from dataclasses import asdict, dataclass
from typing import Any

from tactful.errors import TactfulError
from tactful.measure.notices import Notice
from tactful.papers.polite_rl.history import turns_of
from tactful.papers.polite_rl.repetition import loops
from tactful.papers.polite_rl.replier import Replier
from tactful.papers.polite_rl.vocabulary import words

_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")


@dataclass(frozen=True, slots=True)
class Reply:
    reply: str
    warnings: tuple[Notice, ...]

    def to_record(self) -> dict[str, Any]:
        return {"reply": self.reply, "warnings": [asdict(warning) for warning in self.warnings]}


def reply_to(history: str, replier: Replier) -> Reply:
    """The last turn of `history` is the customer's."""
    turns = turns_of(history)
    if not turns:
        raise TactfulError("The history is empty. Give at least the customer's last turn.")
    (reply,) = replier.replies([turns])
    warnings = []
    said = [word for word in words(turns[-1]) if any(map(str.isalpha, word))]
    if 2 * sum(word in replier.reads for word in said) <= len(said):
        message = "The model knows few of the words in the last turn, so its reply is a guess."
        warnings.append(Notice("unknown-words", message))
    given = set(_NUMBER.findall(history))
    if invented := [number for number in dict.fromkeys(_NUMBER.findall(reply)) if number not in given]:
        message = f"The model made up {', '.join(invented)}: it looks nothing up. Check before sending."
        warnings.append(Notice("invented-number", message))
    if loops(reply):
        warnings.append(
            Notice("repetition", "The reply repeats itself. A lower --beta in training may help.")
        )
    return Reply(reply, tuple(warnings))
