"""Other wordings of a lone sentence: by rule, by dropping it, and from the reworder."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from tactful.english.misspellings import respelt
from tactful.models.reworder import Reworder
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.checks import fault_in, slow_checks
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.editing.source import Change, Source
from tactful.rewriting.needs import Need
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.slots import Slotted
from tactful.rewriting.stripping import by_rule, quietened

POINTLESS = {"sting": "spite", "padding": "filler", "hedge": "filler"}
_POINTLESS_ABOVE, _POINTLESS_JAB_ABOVE, _LONGEST_JAB = 0.2, 0.03, 13
_MISSPELT_ABOVE = 0.5
_MOST_JUDGED = 7
_MARKED_ABOVE = (0.5, 0.2)  # A narrow guess at the trouble, and a wide one.


class Offer(NamedTuple):
    text: str  # Empty if the sentence is dropped.
    proposal: Proposal
    surprise: float | None  # The reworder's, or None if only rules made it.
    least_surprise: float


def sound_wordings(alone: Source, need: Need, reworder: Reworder) -> Iterator[Offer]:
    """The likeliest few that pass the quick checks. The judge has not read them."""
    found = _wordings_of(alone, need, reworder)
    least = min((surprise for surprise in found.values() if surprise is not None), default=0.0)
    offers = (offer_of(alone, need, text, surprise, least) for text, surprise in found.items())
    return islice((offer for offer in offers if _is_sound(offer.proposal)), _MOST_JUDGED)


def offer_of(alone: Source, need: Need, text: str, surprise: float | None, least_surprise: float) -> Offer:
    whole = replace(alone.message.sentences[0], stop=len(alone.tokens), start=0, end=len(alone.message.text))
    return Offer(text, Proposal.rewording(alone, whole, text, "", 0.0, need), surprise, least_surprise)


def pointlessness(alone: Source, need: Need) -> float:
    """The encoder's chance that a sentence only hurts, or only pads."""
    trait = POINTLESS.get(need.trouble)
    return min(reading.trait(trait) for reading in alone.analysis.encoding.sentences) if trait else 0.0


def _is_sound(proposal: Proposal) -> bool:
    """Whether a sentence may be dropped depends on the rest of its message, so that is checked later."""
    is_dropped = not proposal.after.tokens
    return bool(proposal.edits) and (is_dropped or not fault_in(replace(proposal, waives=slow_checks())))


def _wordings_of(alone: Source, need: Need, reworder: Reworder) -> dict[str, float | None]:
    found: dict[str, float | None] = {by_rule(Candidate.of(alone), need.aim).text: None}
    is_a_jab = need.trouble == "sting" and len(alone.tokens) <= _LONGEST_JAB and not find_requests(alone)
    if pointlessness(alone, need) > (_POINTLESS_JAB_ABOVE if is_a_jab else _POINTLESS_ABOVE):
        found[""] = None
    ready = quietened(Candidate.of(alone))
    if need.trouble == "error":
        ready = ready.changed(_respellings(ready.current))
        found[ready.text] = None
    slotted = Slotted.of(ready.current.message)
    guesses = [
        [
            (slotted.offsets[start], slotted.offsets[end])
            for sentence in ready.current.message.sentences
            for start, end in need.spans(ready.current, sentence, above)
        ]
        for above in _MARKED_ABOVE
    ]
    for wording in reworder.reword(slotted.text, need.aim, [*guesses, None]):
        if (filled := slotted.filled(_in_case(wording.text, ready.current))) and found.get(filled) is None:
            found[filled] = wording.surprise
    found.pop(alone.message.text, None)
    return found


def _in_case(wording: str, source: Source) -> str:
    """The model copies a word's case with it, when the word moves to the front or away from it."""
    first = source.tokens[0].text
    if not first.istitle():
        return wording
    if source.tag(0) == "base":
        wording = re.sub(rf"(?<=[a-z,] ){re.escape(first)}\b", first.lower(), wording, count=1)
    return re.sub(r"^[a-z](?=[a-z']*[ ,])", lambda initial: initial[0].upper(), wording)


def _respellings(source: Source) -> list[Change]:
    """Only of words that the encoder doubts too, since jargon is in no dictionary."""
    chances = (
        chance for reading in source.analysis.encoding.sentences for chance in reading.trouble("error")
    )
    changes = (
        Change(index, index + 1, word, "Mends the spelling")
        for index, (token, chance) in enumerate(zip(source.tokens, chances, strict=True))
        if chance > _MISSPELT_ABOVE and (word := respelt(token.text))
    )
    return list(filter(source.allows, changes))
