"""What a message is doing, which every site consults."""

import re
from dataclasses import dataclass

from tactful._lazy import lazy
from tactful.english import words
from tactful.english.courtesies import REPLY_OPENERS
from tactful.english.mail import CLOSING
from tactful.english.patterns import REBUKE, WISH_FOR_A_FAVOUR
from tactful.english.times import URGENT_WORDS
from tactful.rewriting.editing.questions import Question, find_questions
from tactful.rewriting.editing.requests import Request, find_requests
from tactful.rewriting.editing.source import Change, Source
from tactful.strategies.catalogue import Addition, strategies_with
from tactful.text.sentences import Sentence

_MILD = 0.12


@dataclass(frozen=True)
class Setting:
    """What the message is doing, which decides what may be added to it."""

    source: Source

    @lazy
    def requests(self) -> list[Request]:
        return find_requests(self.source)

    @lazy
    def request_starts(self) -> dict[int, int]:
        """For each sentence with a request, by its first token, where the request starts."""
        return {request.sentence.first: request.first for request in self.requests}

    @lazy
    def questions(self) -> list[Question]:
        return [ask for ask in find_questions(self.source) if ask.sentence.first not in self.request_starts]

    @lazy
    def favours(self) -> list[Request]:
        return [request for request in self.requests if request.is_favour]

    @lazy
    def asks(self) -> list[Sentence]:
        """Sentences that want something of the reader."""
        source = self.source
        wishes = source.view.matches(WISH_FOR_A_FAVOUR)
        found = {favour.sentence for favour in self.favours}
        # A thanks on a curt question that stays curt, as in "Are you done yet? Thanks!", is no kinder.
        is_mild = source.analysis.politeness > _MILD and source.analysis.strategies.isdisjoint(
            strategies_with("excuses")
        )
        found |= {
            ask.sentence
            for ask in self.questions
            if ask.is_sincere and (is_mild or (ask.is_open and ask.reordering is not None))
        }
        found |= {source.sentence_of(first) for first, _ in wishes}
        return sorted(found, key=lambda sentence: sentence.first)

    def rebukes(self, request: Request) -> bool:
        """Whether it tells the reader off, so that ceremony around it would sound sarcastic."""
        return request.negated or request.verb in self._rebuking_verbs

    @lazy
    def _rebuking_verbs(self) -> set[int]:
        return {first for first, _ in self.source.view.matches(REBUKE)}

    @lazy
    def body(self) -> list[Sentence]:
        """The sentences above any closing or postscript."""
        sentences: list[Sentence] = []
        text = self.source.message.text
        for sentence in self.source.message.sentences:
            is_closing = sentence.end - sentence.start < 40 and CLOSING.match(
                text[sentence.start : sentence.end]
            )
            if sentences and (is_closing or self.source.tokens[sentence.first].norm in ("p.s.", "ps")):
                break
            sentences.append(sentence)
        return sentences

    @lazy
    def unhurried(self) -> Request | None:
        """The one favour asked, if the message sets no time for it. Softening a deadline would change it."""
        urgent = any(
            token.norm in URGENT_WORDS or re.match(r"\d.*(?:[ap]m|st|nd|rd|th|:\d\d)$", token.norm)
            for token in self.source.tokens
        )
        favour = self.favours[0] if len(self.requests) == len(self.favours) == 1 else None
        return (
            None
            if urgent or not favour or favour.negated or self.source.tokens[favour.verb].norm == "stop"
            else favour
        )


def insert(index: int | None, addition: Addition, after: bool = False) -> list[Change]:
    return [] if index is None else [Change(index, index, addition.say, addition.reason, after)]


def opens_plainly(source: Source, sentence: Sentence) -> bool:
    """Whether words can go before the sentence: it has no opener, name or marker there already."""
    token = source.tokens[sentence.first]
    taken = (
        token.norm in REPLY_OPENERS
        or token.norm in words.PLEASES
        or source.message.norm(sentence.first + 1, sentence) == ","
    )
    return token.is_word and not (taken or sentence.listed or source.gap(sentence.first)[-1:].strip())
