"""`max-apologies` and `max-emoji`. Those past the limit are the findings."""

import re
from collections.abc import Iterator

from tactful.checking.rules import Breach, Speech
from tactful.rewriting.editing.source import Change, Source
from tactful.strategies.markers import Finding

# A flag is two letters, and a family is several faces joined. Each is one emoji, and so is ":)".
_EMOJI = re.compile(
    r"[\U0001f1e6-\U0001f1ff]{2}|[ -~]+|.(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*", re.DOTALL
)
_SYMPATHY = re.compile(r" (?:to (?:hear|learn|read)|(?:for|about) your loss)\b", re.IGNORECASE)
_BARE_APOLOGY = re.compile(r"(?: (?:once )?again)?(?: (?:for|about)(?: [^\W\d]+){1,6})?", re.IGNORECASE)


def breaches(speech: Speech) -> Iterator[Breach]:
    style = speech.settings.style
    if style.max_apologies is not None:
        said = [
            (n, source, each) for n, source in enumerate(speech.sentences) for each in apologies_in(source)
        ]
        reason = f"Apologises {_times(len(said))}, and the style allows {style.max_apologies or 'none'}."
        for number, source, apology in said[style.max_apologies :]:
            span = source.tokens[apology.first].start, source.tokens[apology.stop - 1].end
            yield Breach("max-apologies", reason, number, span, "Apology", _without(source, apology))
    if style.max_emoji is not None:
        yield from _surplus_emoji(speech, style.max_emoji)


def apologies_in(source: Source) -> list[Finding]:
    """Sympathy is no apology."""
    found = (each for each in source.analysis.findings if each.strategy == "Apology")
    return [
        each for each in found if not _SYMPATHY.match(source.message.text, source.tokens[each.stop - 1].end)
    ]


def emoji_in(source: Source) -> dict[int, list[str]]:
    """By token."""
    return {n: _EMOJI.findall(token.text) for n, token in enumerate(source.tokens) if token.kind == "emoji"}


def _surplus_emoji(speech: Speech, most: int) -> Iterator[Breach]:
    runs = [
        (n, source, *run) for n, source in enumerate(speech.sentences) for run in emoji_in(source).items()
    ]
    reason = f"Has {sum(len(run[-1]) for run in runs)} emoji, and the style allows {most or 'none'}."
    left = most
    for number, source, index, emoji in runs:
        if len(emoji) > left:
            token, change = (
                source.tokens[index],
                Change(index, index + 1, "".join(emoji[:left]), "Drops an emoji"),
            )
            yield Breach("max-emoji", reason, number, (token.start, token.end), changes=(change,))
        left = max(0, left - len(emoji))


def _without(source: Source, apology: Finding) -> tuple[Change, ...]:
    """An apology can go if it opens its sentence, and says no more than what it is for."""
    tokens = source.tokens
    ends = (
        n for n in range(apology.stop, len(tokens)) if tokens[n].is_punctuation or tokens[n].norm == "but"
    )
    stop = next(ends, len(tokens))
    rest = source.message.text[tokens[apology.stop - 1].end : tokens[stop - 1].end]
    opening = [token.norm for token in tokens[: apology.first] if not token.is_punctuation]
    change = Change(0, stop, "", "Drops an apology too many")
    is_bare = opening in ([], ["again"], ["once", "again"]) and _BARE_APOLOGY.fullmatch(rest)
    return (change,) if is_bare and source.allows(change) else ()


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
