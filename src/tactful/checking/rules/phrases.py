"""`forbid` and `prefer`: the phrases that a style rules out."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache

from tactful.bots.domain import Domain
from tactful.checking.rules import Breach, Speech
from tactful.checking.style import Style
from tactful.rewriting.editing.source import Change, Source, find_term
from tactful.text.tokens import PROTECTED


def breaches(speech: Speech) -> Iterator[Breach]:
    style = speech.settings.style
    for number, source in enumerate(speech.sentences if style.forbid or style.prefer else ()):
        yield from phrases_in(source, style, number)


def phrases_in(source: Source, style: Style, number: int = 0) -> Iterator[Breach]:
    (index, swaps), text = _index(style), source.message.text
    taken: set[int] = set()
    # The longest first, so that a rule for "log in" comes before one for "log".
    for phrase in sorted(index.terms_in(text), key=len, reverse=True):
        right = {n for use in _right_uses(phrase, swaps.get(phrase, ""), text) for n in range(*use.span())}
        for match in find_term(phrase, text):
            start, end = match.span()
            first = bisect_right(source.tokens, start, key=lambda token: token.end)
            indices = range(first, bisect_left(source.tokens, end, key=lambda token: token.start))
            is_code = all(source.tokens[n].norm == PROTECTED for n in indices)
            if is_code or taken.intersection(indices) or right.issuperset(range(start, end)):
                continue
            taken.update(indices)
            said = " ".join(match[0].split())
            if phrase not in swaps:
                yield Breach("forbid", f'Says "{said}", which the style forbids.', number, (start, end))
                continue
            new = swaps[phrase]
            reason = f'The style prefers "{new}" to "{said}".' if new else f'The style leaves out "{said}".'
            change = _swap(source, indices, match, new, reason.removesuffix("."))
            yield Breach("prefer", reason, number, (start, end), changes=(change,) if change else ())


@lru_cache(maxsize=16)
def _index(style: Style) -> tuple[Domain, dict[str, str]]:
    swaps = dict(style.prefer)
    return Domain(terms=(*swaps, *style.forbid)), swaps


def _right_uses(old: str, new: str, text: str) -> Iterator[re.Match[str]]:
    """The preferred phrase may hold the other, as "gift card" holds "card", or differ only in case."""
    for match in find_term(new, text) if new.strip() else ():
        if old.lower() != new.lower() or match[0] in (new, new[0].upper() + new[1:]):
            yield match


def _swap(source: Source, indices: range, match: re.Match[str], new: str, reason: str) -> Change | None:
    text, first, last = source.message.text, source.tokens[indices[0]], source.tokens[indices[-1]]
    if new.islower() and match[0][0].isupper() and (indices[0] == 0 or match[0].istitle()):
        new = new[0].upper() + new[1:]
    words = text[first.start : match.start()] + new + text[match.end() : last.end]
    is_free = not any(source.tokens[n].norm == PROTECTED or n in source.kept for n in indices)
    is_plain = all(not source.gap(n).strip() for n in indices[1:])
    return Change(indices[0], indices[-1] + 1, words, reason, exact=True) if is_free and is_plain else None
