"""Edits that need no plan: taking out all rudeness or all padding, and moving the formality."""

from typing import cast

from tactful.rewriting.candidate import Candidate
from tactful.rewriting.editing.formality import Formality, formality_changes
from tactful.rewriting.editing.framing import BARE, PLEASE, Frame, reframe
from tactful.rewriting.editing.questions import direct_questions
from tactful.rewriting.editing.removal import removals
from tactful.rewriting.editing.requests import Request, find_requests
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposers.markers.problem import QUESTION_FRAMES
from tactful.strategies.catalogue import catalogue, strategies_with

_RUDE = -0.9


def with_formality(candidate: Candidate, formality: Formality | None) -> Candidate:
    if formality is None:
        return candidate
    # A second pass finds what the first laid bare, such as a new first word with no capital.
    for _ in range(2):
        candidate = candidate.changed(formality_changes(candidate.current, formality))
    return candidate


def by_rule(candidate: Candidate, aim: str) -> Candidate:
    """What rules alone do toward one of the reworder's aims."""
    if aim in ("formal", "casual"):
        return with_formality(candidate, cast(Formality, aim))
    return {"polite": without_rudeness, "direct": without_padding, "firm": firmly}[aim](candidate)


def quietened(candidate: Candidate) -> Candidate:
    return candidate.changed(removals(candidate.current, ["Shouting"]))


def firmly(candidate: Candidate) -> Candidate:
    """No rudeness and no hedge, and each request as "Please ...". Greetings and thanks stay."""
    hedges = {name for name, strategy in catalogue().items() if strategy.padding} - strategies_with("formula")
    candidate = without_rudeness(candidate)
    candidate = candidate.changed(removals(candidate.current, hedges))
    candidate = candidate.changed(direct_questions(candidate.current))
    candidate = _reframed(candidate, PLEASE)
    return candidate.changed(reframe(candidate.current, _orders(candidate.current), PLEASE))


def _orders(source: Source) -> list[Request]:
    return [request for request in find_requests(source) if request.is_blunt]


def without_rudeness(candidate: Candidate) -> Candidate:
    """Shouting goes first, so that the rest is judged in ordinary case."""
    rude = [name for name, strategy in catalogue().items() if strategy.tone == "rude"]
    candidate = quietened(candidate)
    return candidate.changed(removals(candidate.current, rude))


def without_padding(candidate: Candidate) -> Candidate:
    """Where bare orders would make the message rude, they keep a "please"."""
    padding = {name for name, strategy in catalogue().items() if strategy.padding}
    source = candidate.current
    # A thanks that opens a message answers something, unless it only leads into a request.
    kept_until = 3 if source.strategies_in(source.message.sentences[0]).isdisjoint(QUESTION_FRAMES) else 0
    # A "please" stays for now, since it shows which questions are requests.
    cuts = removals(
        source,
        padding - strategies_with("please"),
        lambda f: f.strategy != "Gratitude" or f.first >= kept_until,
    )
    candidate = candidate.changed(cuts)
    candidate = candidate.changed(direct_questions(candidate.current))
    bare = _reframed(candidate, BARE)
    bare = bare.changed(removals(bare.current, padding - {"Gratitude"}))
    if bare.text == candidate.text or bare.analysis.politeness > _RUDE:
        return bare
    return _reframed(candidate, PLEASE)


def _reframed(candidate: Candidate, frame: Frame) -> Candidate:
    requests = [request for request in find_requests(candidate.current) if not request.is_blunt]
    return candidate.changed(reframe(candidate.current, requests, frame))
