"""Drafts a style from a team's good replies, such that they pass, and others like them would."""

import json
import math
from collections.abc import Sequence
from statistics import fmean, stdev

from tactful.checking.judging import read
from tactful.checking.rules import chance_of
from tactful.checking.rules.commitments import ADMISSION_ABOVE, PROMISE_ABOVE
from tactful.checking.rules.limits import apologies_in, emoji_in
from tactful.errors import TactfulError
from tactful.measure.notices import notices_about

FEWEST_REPLIES = 8
_COVERAGE = 0.99
_LEAST_SPREAD = 0.25  # A few replies can be more alike than the next will be.


def draft_style(replies: Sequence[str]) -> str:
    """A settings file's text."""
    sources = [source for source in map(read, replies) if not notices_about(source.message)]
    if len(sources) < FEWEST_REPLIES:
        raise TactfulError(
            f"A style needs {FEWEST_REPLIES} different replies in English, and there are {len(sources)}. "
            "Add more."
        )
    values = {
        "formality": _range([source.analysis.scores["formality"] for source in sources]),
        "politeness": _range([source.analysis.politeness for source in sources]),
        "max-apologies": max(1, _usual_most([len(apologies_in(source)) for source in sources])),
        "max-emoji": _usual_most([sum(map(len, emoji_in(source).values())) for source in sources]),
        "promises": _usual_most([chance_of("promise", source) for source in sources]) > PROMISE_ABOVE,
        "admissions": _usual_most([chance_of("admission", source) for source in sources]) > ADMISSION_ABOVE,
    }
    lines = [f"{key} = {json.dumps(value)}" for key, value in values.items()]
    return "\n".join(
        [f"# Drafted from {len(sources):,} replies.", "[style]", *lines, "forbid = []", "prefer = {}", ""]
    )


def _range(scores: list[float]) -> list[float]:
    """Where the next reply will lie: Student's prediction interval, which is wider for fewer replies."""
    from scipy.special import stdtrit

    count, middle = len(scores), fmean(scores)
    reach = (
        stdtrit(count - 1, (1 + _COVERAGE) / 2) * max(stdev(scores), _LEAST_SPREAD) * math.sqrt(1 + 1 / count)
    )
    low = min(middle - reach, -_usual_most([-score for score in scores]))
    high = max(middle + reach, _usual_most(scores))
    return [max(-3.0, math.floor(low * 10) / 10), min(3.0, math.ceil(high * 10) / 10)]


def _usual_most(values: Sequence[float]) -> float:
    """The most, less one stray in each hundred."""
    return sorted(values)[-1 - len(values) // 100]
