"""A bot's manner: the courtesies that a reply has no cause for, and when it has enough of them."""

from collections.abc import Sequence

from tactful.bots.domain import Domain, Phrase
from tactful.bots.phrase_placement import is_within
from tactful.bots.stock_phrases import edges_of, kind_of
from tactful.bots.turns import Context, is_relief, says
from tactful.english.verbs import TELLING_VERBS
from tactful.rewriting.aim import LEVELS, Aim
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.editing.source import Source
from tactful.rewriting.leftovers import takes_no_courtesy
from tactful.rewriting.proposers.markers.problem import QUESTION_FRAMES
from tactful.strategies.catalogue import strategies_with
from tactful.text.edits import Edit

_MILD = 0.2


def is_polite_already(aim: Aim, source: Source) -> bool:
    """Bad news with an apology is polite, though no wording lifts it to the level of a kind request."""
    if (
        aim.level != LEVELS["polite"]
        or takes_no_courtesy(source)
        or aim.circumstance.banned_in(source.analysis)
    ):
        return False
    return is_courteous(source) and (
        source.analysis.politeness > _MILD or source.analysis.strategies.isdisjoint(strategies_with("order"))
    )


def is_courteous(source: Source) -> bool:
    if any(
        finding.strategy in strategies_with("enough-for-bots") for finding in source.findings_outside_terms
    ):
        return True
    if says("assent", source.view.text):
        return True
    kinds = {kind_of(edge.text, edge.place) for edge in edges_of(source)}
    return bool(kinds - {None, "answer", "acknowledgement"})


def unfit_for(
    source: Source, domain: Domain, turns: frozenset[str], fitting: Sequence[Phrase]
) -> frozenset[str]:
    """What a person might add to an e-mail, and a bot has no cause to add to this reply."""
    unfit = set(strategies_with("not-for-bots"))
    if "opening" not in turns or any("opening" in phrase.turns for phrase in fitting):
        unfit.add("Greeting")
    if any(phrase.place == "start" and "bad-news" in phrase.turns for phrase in fitting):
        unfit |= {"Apology", "Regret"} if "bad-news" in turns else set()
    if "bad-news" not in turns:
        unfit.add("Apology")
    if turns & {"answer", "suggestion", "action", "goodbye"} or is_relief(source):
        unfit |= {"Regret", "Opinion"}
    if domain.phrases:  # "I think that PIN is wrong": a shop knows.
        unfit.add("Opinion")
    if turns & {"suggestion", "goodbye"}:  # An offer is no favour to be asked.
        unfit |= {*QUESTION_FRAMES, "Indirect", *strategies_with("please")}
    # A bot's orders are steps for the customer's own good, unless they ask for information.
    orders = [source.tokens[request.verb].norm for request in find_requests(source) if request.is_blunt]
    if orders and TELLING_VERBS.isdisjoint(orders):
        unfit.update(QUESTION_FRAMES)
    if orders and says("advises", source.view.text):
        unfit |= strategies_with("please")
    return frozenset(unfit)


def is_sendable(context: Context, edits: Sequence[Edit]) -> bool:
    """They beg no favour, and do not add the last reply's words. A plain "please" may come again."""
    added = [edit.replacement for edit in edits if len(edit.replacement) > len("please ")]
    if any("appreciate" in text for text in added):
        return False
    return not any(is_within(text, reply) for text in added for reply in context.recent(1))
