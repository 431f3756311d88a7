"""Rewrites a bot's reply in its shop's voice, with only the courtesies that the turn gives cause for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from tactful.bots.domain import Domain, Phrase, Place
from tactful.bots.manner import is_polite_already, is_sendable, unfit_for
from tactful.bots.phrase_placement import fits
from tactful.bots.shop_phrases import ShopPhrases
from tactful.bots.turns import Context, is_sombre, turns_of
from tactful.measure.analysis import Analysis
from tactful.measure.notices import notices_about
from tactful.rewriting.aim import Aim, Manner
from tactful.rewriting.editing.source import Source
from tactful.rewriting.result import Rewrite
from tactful.rewriting.rewriter import Rewriter
from tactful.text.edits import Edit
from tactful.text.message import checked_text, reading

# For bad news, when the shop has no apology or has just used its own.
_SPARE = tuple(Phrase(text, "start", ("bad-news",)) for text in ("I'm sorry,", "Unfortunately,"))


@dataclass(frozen=True)
class ReplyRewriter:
    """For each reply, it gives the plain rewriter a bot's manner, and the shop's phrases as proposers."""

    plain: Rewriter
    domain: Domain = field(default_factory=Domain)
    context: Context = field(default_factory=Context)
    places: tuple[Place, ...] = (
        "start",
        "end",
    )  # The ends of the reply that this text holds: fewer in a stream.

    @property
    def aim(self) -> Aim:
        return self.plain.aim

    def following(
        self, history: Sequence[str] | None, prompt: str | None = None, grave_news: bool = False
    ) -> "ReplyRewriter":
        return replace(self, context=Context(history, prompt, grave_news))

    def __call__(self, text: str) -> Rewrite:
        with reading(self.plain.read_all):
            source = self._source(checked_text(text))
            rewriter = self.plain if notices_about(source.message) else self._for_turn(source)
            return rewriter.rewrite(source)

    def _source(self, text: str) -> Source:
        source = Source(Analysis.of(text))
        # A shop's noun can be a verb too, and "Order by noon" must be free to become "Please order by noon".
        verbs = {
            source.tokens[sentence.first].norm
            for sentence in source.message.sentences
            if source.tag(sentence.first) == "base" or sentence.first in source.command_verbs
        }
        terms = [t for t in self.domain.terms_in(text) if t not in verbs or t in self.domain.keep]
        return replace(source, keep=(*self.aim.keep, *terms))

    def _for_turn(self, source: Source) -> Rewriter:
        context, text = self.context, source.message.text
        turns = turns_of(source, context)
        turns -= set() if "start" in self.places else {"opening"}
        fitting = [phrase for phrase in self.domain.phrases if self._takes(phrase, turns, source)]
        if fitting and is_sombre(source, context):
            fitting = [phrase for phrase in fitting if not phrase.text.endswith("!")]
        given = self.aim.manner
        manner = Manner(
            given.unfit | unfit_for(source, self.domain, turns, fitting),
            partial(is_polite_already, self.aim),
            lambda edits: is_sendable(context, edits) and (not given.allows or given.allows(edits)),
        )
        aim = replace(self.aim, manner=manner, varied=self.aim.varied or bool(context.history))
        spare = [phrase for phrase in _SPARE if self._takes(phrase, turns, source)]
        opening = ShopPhrases(text, turns, [phrase for phrase in fitting if phrase.place == "start"], spare)
        closing = ShopPhrases(text, turns, [phrase for phrase in fitting if phrase.place == "end"])
        return replace(self.plain, aim=aim, proposers=(*self.plain.proposers, opening, closing))

    def _takes(self, phrase: Phrase, turns: frozenset[str], source: Source) -> bool:
        if phrase.place not in self.places or not fits(phrase, turns, source, self.context):
            return False
        allows = self.aim.manner.allows
        return allows is None or allows([Edit(0, 0, f"{phrase.text} ", "")])
