"""Rewrites a bot's reply in its shop's voice, with only the courtesies that the turn gives cause for."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tactful.bots.domain import Domain, Phrase
from tactful.bots.phrase_placement import changes_for, fits, is_within
from tactful.bots.stock_phrases import edges_of, kind_of
from tactful.bots.turns import Context, is_relief, is_sombre, says, turns_of
from tactful.english.words import word_set
from tactful.measure.notices import Notice
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.editing.requests import find_requests
from tactful.rewriting.editing.source import Source
from tactful.rewriting.leftovers import is_abusive
from tactful.rewriting.proposers.markers.planner import Scored, is_reached
from tactful.rewriting.proposers.markers.problem import Goal
from tactful.rewriting.result import Status
from tactful.rewriting.rewriter import LEVELS, Rewriter

_COURTESIES = (
    "Apology", "Regret", "Gratitude", "Please", "Please.Start", "Subjunctive", "Indirect", "Reassurance",
)  # fmt: skip
_BLUNTNESS = ("Command", "Obligation", "Demand")
_TELLING = word_set(
    "tell give send confirm provide specify clarify describe repeat rephrase share verify let"
)
# A phrase for one of these says more than one that suits any answer.
_PARTICULAR = {"purchase", "clarified", "waited", "thanked"}
# For bad news, when the shop has no apology or has just used its own.
_SPARE = tuple(Phrase(text, "start", ("bad-news",)) for text in ("I'm sorry,", "Unfortunately,"))
_MILD = 0.2
_SHORTLIST = 3
_LEAST_GAIN, _COST_OF_A_WORD = 0.1, 0.08


@dataclass(frozen=True)
class DomainRewriter(Rewriter):
    domain: Domain = field(default_factory=Domain)
    context: Context = field(default_factory=Context)

    def following(
        self, history: Sequence[str] | None, prompt: str | None = None, grave_news: bool = False
    ) -> "DomainRewriter":
        return replace(self, context=Context(history, prompt, grave_news))

    def original(self, text: str) -> Candidate:
        source = Candidate.of(text, ()).original
        # A shop's noun can be a verb too, and "Order by noon" must be free to become "Please order by noon".
        verbs = {
            source.tokens[sentence.first].norm
            for sentence in source.message.sentences
            if source.tag(sentence.first) == "base" or sentence.first in source.command_verbs
        }
        terms = [t for t in self.domain.terms_in(text) if t not in verbs or t in self.domain.keep]
        source = replace(source, keep=(*self.keep, *terms))
        return Candidate(source, source)

    def ranked(self, original: Candidate) -> list[Scored]:
        goal, source = self._goal(original), original.current
        if self._is_polite_already(original):
            return self._scored([self._restyled(original)])
        turns = turns_of(source, self.context)
        fitting = [phrase for phrase in self.domain.phrases if fits(phrase, turns, source, self.context)]
        if fitting and is_sombre(source, self.context):
            fitting = [phrase for phrase in fitting if not phrase.text.endswith("!")]
        search = replace(
            self.search, unfit=self._unfit(source, turns, fitting), thorough=bool(self.context.history)
        )
        edited = Rewriter(search, self.aim, self.formality, self.keep, self.alternatives).ranked(original)
        ranked = [s for s in edited if self._is_sendable(s.candidate)] or self._scored([original])
        if goal is None or self.aim == "meant" or is_abusive(ranked[0].candidate.current):
            return ranked
        for place in ("start", "end"):
            best = ranked[0]
            if is_reached(goal, best.level) or best.level > goal.value:
                break
            if (
                self.aim == LEVELS["polite"]
                and best.candidate.edits
                and _is_courteous(best.candidate.current)
            ):
                break
            here = [phrase for phrase in fitting if phrase.place == place]
            apt = [phrase for phrase in here if not _PARTICULAR.isdisjoint(turns.intersection(phrase.turns))]
            phrased = self._phrased(best, apt, goal) or self._phrased(best, here, goal)
            if not phrased and place == "start" and self.domain.phrases and not best.candidate.edits:
                phrased = self._phrased(
                    best, [p for p in _SPARE if fits(p, turns, source, self.context)], goal
                )
            ranked = phrased + ranked
        return ranked

    def _status(self, scored: Scored, goal: Goal, notices: list[Notice]) -> Status:
        stays = not scored.candidate.edits and self._is_polite_already(scored.candidate)
        return "unchanged" if stays and not notices else super()._status(scored, goal, notices)

    def _notices(self, scored: Scored, goal: Goal, status: Status) -> Iterator[Notice]:
        """A reply that has been made courteous needs nobody's attention, whatever its score."""
        is_done = self._is_polite_already(scored.candidate)
        return (
            n for n in super()._notices(scored, goal, status) if not (is_done and n.code == "not-reached")
        )

    def _is_polite_already(self, candidate: Candidate) -> bool:
        """Bad news with an apology is polite, though no wording lifts it to the level of a kind request."""
        source = candidate.current
        if self.aim != LEVELS["polite"] or is_abusive(source) or self._kept_banned(candidate):
            return False
        return _is_courteous(source) and (
            source.analysis.politeness > _MILD or source.analysis.strategies.isdisjoint(_BLUNTNESS)
        )

    def _unfit(self, source: Source, turns: frozenset[str], fitting: Sequence[Phrase]) -> frozenset[str]:
        """What a person might add to an e-mail, and a bot has no cause to add to this reply."""
        unfit = {"Gratitude", "Deference", "Reassurance"}
        if "opening" not in turns or any("opening" in phrase.turns for phrase in fitting):
            unfit.add("Greeting")
        if any(phrase.place == "start" and "bad-news" in phrase.turns for phrase in fitting):
            unfit |= {"Apology", "Regret"} if "bad-news" in turns else set()
        if "bad-news" not in turns:
            unfit.add("Apology")
        if turns & {"answer", "suggestion", "action", "goodbye"} or is_relief(source):
            unfit |= {"Regret", "Opinion"}
        if self.domain.phrases:  # "I think that PIN is wrong": a shop knows.
            unfit.add("Opinion")
        if turns & {"suggestion", "goodbye"}:  # An offer is no favour to be asked.
            unfit |= {"Subjunctive", "Indicative", "Indirect", "Please", "Please.Start"}
        # A bot's orders are steps for the customer's own good, unless they ask for information.
        orders = [source.tokens[request.verb].norm for request in find_requests(source) if request.is_blunt]
        if orders and _TELLING.isdisjoint(orders):
            unfit |= {"Subjunctive", "Indicative"}
        if orders and says("advises", source.view.text):
            unfit |= {"Please", "Please.Start"}
        return frozenset(unfit)

    def _is_sendable(self, candidate: Candidate) -> bool:
        """It begs no favour, and does not add the last reply's words. A plain "please" may come again."""
        added = [edit.replacement for edit in candidate.edits if len(edit.replacement) > len("please ")]
        if any("appreciate" in text for text in added):
            return False
        return not any(is_within(text, reply) for text in added for reply in self.context.recent(1))

    def _phrased(self, best: Scored, phrases: Sequence[Phrase], goal: Goal) -> list[Scored]:
        """The reply with each of a few phrases, if that is a gain. The shop's favourites come up most."""
        candidate = best.candidate
        draw = random.Random(candidate.text.encode(errors="surrogatepass"))
        order = sorted(phrases, key=lambda phrase: draw.expovariate(math.sqrt(phrase.count)))
        made = (candidate.changed(changes_for(candidate.current, phrase)) for phrase in order)
        shortlist = [each for _, each in zip(range(_SHORTLIST), _usable(made, candidate), strict=False)]
        banned = self.search.circumstance.unreliable | self.search.circumstance.banned
        allowed = [
            c for c in shortlist if banned.isdisjoint(c.analysis.strategies - candidate.analysis.strategies)
        ]

        def badness(scored: Scored) -> float:
            return float(goal.miss(scored.level)) + _COST_OF_A_WORD * len(scored.candidate.current.tokens)

        least = max(0.0, float(goal.miss(best.level)) - _LEAST_GAIN)
        scored = self._scored([self._restyled(each) for each in allowed])
        return sorted((each for each in scored if goal.miss(each.level) <= least), key=badness)

    def _scored(self, candidates: Sequence[Candidate]) -> list[Scored]:
        return list(map(Scored, candidates, self.search.levels([each.analysis for each in candidates])))


def _usable(made: Iterator[Candidate], start: Candidate) -> Iterator[Candidate]:
    return (candidate for candidate in made if candidate.text != start.text)


def _is_courteous(source: Source) -> bool:
    if any(finding.strategy in _COURTESIES for finding in source.findings_outside_terms):
        return True
    if says("assent", source.view.text):
        return True
    kinds = {kind_of(edge.text, edge.place) for edge in edges_of(source)}
    return bool(kinds - {None, "answer", "acknowledgement"})
