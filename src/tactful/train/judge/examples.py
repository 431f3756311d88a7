"""What the judge learns from: marks on the reworder's own wordings, written pairs, and those pairs spoilt."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tactful.train.pairs import DROP, Marked, Pair, is_held_out

_TIME = (
    r"(?:by|before|until|on|within|since) (?:\d[\w:]*(?: \w+)?|\w+day|noon|tomorrow|tonight)\b|today|tomorrow"
)
# Ways to change what a good wording says, which a larger model may find and the reworder seldom does.
_SPOILERS = [
    (rf" (?:{_TIME})", ["", " when you can", " soon", " next week", " at some point"]),
    (r"(?<=\b(?:do|is))n't|(?<=did)n't|(?<=was|has|are)n't|(?<=does|have)n't| not\b", [""]),
    (r"(?<=\bis|\bwe)(?= \w)|(?<=\bwas|\bare)(?= \w)|(?<=\bwill)(?= \w)", [" not"]),
    (r"^(?:Please|Could you(?: please)?) ", ["I will ", "We can ", "Don't "]),
    (r"\b(?:my|our)\b", ["your"]),
    (r"\byour\b", ["my", "our"]),
    (r",? (?:or|otherwise|unless|because|if) [^.?]{8,}", [""]),
    (r"\b(?:before|more|all|always|only|must)\b", ["after", "less", "some", "sometimes"]),
    (r"[.?]$", [", and I'll take care of the rest.", ", and we will refund you.", ". It was my fault.",
                ", but there's no rush.", ", if you like.", ". You did a great job.", ". We guarantee it."]),
]  # fmt: skip


def from_pairs(pairs: Sequence[Pair], count: int, rng: random.Random) -> Iterator[Marked]:
    """Good wordings by another hand, so that the judge is fair to a chat model, and dropped sentences."""
    pairs = [pair for pair in pairs if not is_held_out(pair.source, one_in=8)]
    reworded, dropped = [p for p in pairs if p.is_reworded], [p for p in pairs if p.target == DROP]
    for pair in rng.sample(reworded, min(len(reworded), count // 2)):
        yield Marked(pair.aim, pair.source, pair.target, ("send",))
        if rng.random() < 0.4 and (spoilt := _spoilt(pair.target, rng)):
            yield Marked(pair.aim, pair.source, spoilt, ("changed",))
    # A sentence beside itself asks whether it needed rewording at all.
    fine, learners = [p for p in pairs if p.kind == "fine"], [p for p in reworded if p.kind == "learner"]
    idioms = [p for p in reworded if p.aim == "plain"]
    literal = [replace(p, aim="plain", source=p.target) for p in reworded if p.aim in ("plain", "formal")]
    for group, mark, share in (
        (fine, "send", 0.16),
        (reworded, "short", 0.1),
        (learners, "short", 0.04),
        (idioms, "short", 0.04),
        (literal, "send", 0.05),
    ):
        for pair in rng.sample(group, min(len(group), int(count * share))):
            yield Marked(pair.aim, pair.source, pair.source, (mark,))
    for group, mark in ((dropped, "send"), ([p for p in reworded if len(p.source) < 90], "changed")):
        for pair in rng.sample(group, min(len(group), count // 9)):
            yield Marked(pair.aim, pair.source, "", (mark,))


def _spoilt(wording: str, rng: random.Random) -> str | None:
    fitting = [(pattern, options) for pattern, options in _SPOILERS if re.search(pattern, wording)]
    if not fitting:
        return None
    pattern, options = rng.choice(fitting)
    return re.sub(pattern, rng.choice(options), wording, count=1)
