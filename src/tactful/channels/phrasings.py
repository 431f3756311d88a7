"""Finds set phrases and their plainer wordings, and tells whether one came through a round trip."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from tactful.english import TABLES
from tactful.english.rule import Rule
from tactful.strategies.view import View
from tactful.text.message import Message


@dataclass(frozen=True)
class Phrasing:
    """An entry of `english/tables/phrasings.toml`, which explains the fields."""

    name: str
    where: Rule
    plain: tuple[str, ...]
    probes: tuple[str, ...]
    request: bool = False
    shorthand: bool = False

    def came_back(self, returned: str) -> bool:
        """Whether the text has it in any of its wordings. What stands beside them may have changed."""
        forms = [*self.plain, *([] if self.shorthand else [self.where.match])]
        if not self.request:  # Many languages leave the pronoun out, and lose nothing by it.
            forms = [form.replace(" you ", " (?:you )?") for form in forms]
        return any(
            View(Message.parse(returned)).matches(Rule("|".join(forms), not_follows=self.where.not_follows))
        )


@dataclass(frozen=True)
class Use:
    phrasing: Phrasing
    wording: str  # The phrasing's name, or one of its plain wordings.
    first: int
    stop: int


@cache
def phrasings() -> tuple[Phrasing, ...]:
    table = tomllib.loads((TABLES / "phrasings.toml").read_text(encoding="utf-8"))
    return tuple(
        Phrasing(
            name, Rule(**entry.pop("where")), tuple(entry.pop("plain")), tuple(entry.pop("probes")), **entry
        )
        for name, entry in table.items()
    )


def set_phrases(view: View) -> list[Use]:
    """Of two that overlap, the longer."""
    found = [Use(each, each.name, *span) for each in phrasings() for span in view.matches(each.where)]
    kept: list[Use] = []
    taken: set[int] = set()
    for use in sorted(found, key=lambda use: use.first - use.stop):
        if taken.isdisjoint(range(use.first, use.stop)):
            taken.update(range(use.first, use.stop))
            kept.append(use)
    return sorted(kept, key=lambda use: use.first)


def plain_phrases(view: View) -> Iterator[Use]:
    for each in phrasings():
        for wording in each.plain:
            for span in view.matches(replace(each.where, match=wording)):
                yield Use(each, wording, *span)


def phrasing_probes() -> list[str]:
    """Each probe, and each again in plain words. A request's plain forms are among its probes."""
    probes: list[str] = []
    for each in phrasings():
        probes += each.probes
        for probe in () if each.request else each.probes:
            message = Message.parse(probe)
            for first, stop in View(message).matches(each.where):
                head, tail = probe[: message.tokens[first].start], probe[message.tokens[stop - 1].end :]
                probes += [head + (words if head else words.capitalize()) + tail for words in each.plain]
    return list(dict.fromkeys(probes))
