"""Where an addition makes sense. A strategy's file names one of these sites for each way of saying it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tactful._lazy import lazy
from tactful.rewriting.questions import Question, find_questions
from tactful.rewriting.requests import Request, find_requests
from tactful.rewriting.source import CALENDAR, Change, Source
from tactful.strategies import words
from tactful.strategies.catalogue import Addition, Rule
from tactful.text.blocks import CLOSING
from tactful.text.sentences import Sentence

_TIME_WORDS = CALENDAR | words.word_set(
    "today tonight tomorrow now immediately asap urgent urgently soon before by until within deadline eod "
    "noon morning afternoon week must need"
)
_REPLY_OPENERS = words.OPENERS | words.word_set(
    "yes yeah no nope sure thanks thank sorry agreed done fyi or actually again hmm um uh nit re"
)
_GROUPS = ("team", "all", "everyone", "folks", "guys")
_WISH = Rule(
    "(?:i|we) (?:need|want|would like)|i'd like|we'd like",
    follows="<break>",
    precedes="a|an|the|my|our|some|this|it|help|your"
    "|to (?:know|get|order|book|cancel|change|return|see|find|make|speak)",
)
_LEAST_FIT = 0.02
_BLUNT = -0.12
_SURE = 0.55
_TOO_SORE = -0.75  # After such a message a thanks reads as sarcasm.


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
        wishes = source.view.matches(_WISH)
        found = {favour.sentence for favour in self.favours} | {ask.sentence for ask in self.questions}
        found |= {source.sentence_of(first) for first, _ in wishes}
        return sorted(found, key=lambda sentence: sentence.first)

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
            token.norm in _TIME_WORDS or re.match(r"\d.*(?:[ap]m|st|nd|rd|th|:\d\d)$", token.norm)
            for token in self.source.tokens
        )
        favour = self.favours[0] if len(self.requests) == len(self.favours) == 1 else None
        return (
            None
            if urgent or not favour or favour.negated or self.source.tokens[favour.verb].norm == "stop"
            else favour
        )


def changes_for(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    changes = _SITES[addition.site](setting, strategy, addition)
    return changes if all(map(setting.source.allows, changes)) else []


def _insert(index: int | None, addition: Addition, after: bool = False) -> list[Change]:
    return [] if index is None else [Change(index, index, addition.say, addition.reason, after)]


def _opens_plainly(source: Source, sentence: Sentence) -> bool:
    """Whether words can go before the sentence: it has no opener, name or marker there already."""
    token = source.tokens[sentence.first]
    taken = (
        token.norm in _REPLY_OPENERS
        or token.norm in words.PLEASES
        or source.message.norm(sentence.first + 1, sentence) == ","
    )
    return token.is_word and not (taken or sentence.listed or source.gap(sentence.first)[-1:].strip())


def _opening(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    source = setting.source
    sentence, token = source.message.sentences[0], source.tokens[0]
    above = source.message.text[: token.start]
    if (
        not setting.asks
        or token.norm in _REPLY_OPENERS
        or sentence.listed
        or re.search(r"^\s*>|[*<]", above, re.M)
    ):
        return []
    name_end = next((n for n in range(1, min(4, sentence.stop)) if source.tokens[n].text in ",:"), 0)
    if name_end and all(
        source.is_name(n) or source.tokens[n].norm in _GROUPS or source.tokens[n].kind == "placeholder"
        for n in range(name_end)
    ):
        return _insert(0, addition)
    if not token.is_word or name_end or source.is_name(0):
        return []
    if any("\n" in source.gap(other.first) for other in source.message.sentences[1:]):
        return [Change(0, 0, addition.say + "," + _line_end(source) * 2, addition.reason)]
    return [Change(0, 0, addition.say + ",", addition.reason)]


def _closing(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    source = setting.source
    only_prohibits = all(request.negated for request in setting.favours) and len(setting.asks) == len(
        setting.favours
    )
    if only_prohibits or "Threat" in source.analysis.strategies or source.analysis.politeness < _TOO_SORE:
        return []
    last = setting.body[-1]
    if last.listed:
        return [
            Change(last.stop, last.stop, _line_end(source) * 2 + addition.say, addition.reason, after=True)
        ]
    return _sentence_after(setting, last, addition)


def _sentence_after(setting: Setting, sentence: Sentence, addition: Addition) -> list[Change]:
    source = setting.source
    final = source.tokens[sentence.stop - 1]
    if source.gap(sentence.stop)[:1].strip():
        return []
    if final.is_terminal:
        signed = (
            sentence not in setting.asks
            and sentence.stop - sentence.first <= 3
            and source.is_name(sentence.first)
        )
        return [] if signed else _insert(sentence.stop, addition, after=True)
    if sentence not in setting.asks or not (final.is_word or final.kind == "number"):
        return []
    is_question = source.tokens[sentence.first].norm in words.MODALS
    is_question |= any(r.sentence == sentence and "question" in r.frame for r in setting.requests)
    mark = Change(sentence.stop, sentence.stop, "?" if is_question else ".", addition.reason, after=True)
    return [mark, *_insert(sentence.stop, addition, after=True)]


def _line_end(source: Source) -> str:
    return "\r\n" if "\r\n" in source.message.text else "\n"


def _matches(setting: Setting, addition: Addition) -> list[tuple[int, int]]:
    source = setting.source
    found = source.view.matches(addition.where) if addition.where else ()
    return [(first, stop) for first, stop in found if not source.is_hostile(source.sentence_of(first))]


def _before_match(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    starts = (first for first, _ in _matches(setting, addition))
    return _insert(next((first for first in starts if _needs_cushion(setting, first)), None), addition)


def _before_act(act: str, setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    """Before a statement that the encoder takes for this act, if the message sounds blunt."""
    source = setting.source
    if source.analysis.politeness > _BLUNT:
        return []
    for sentence in setting.body:
        first = sentence.first
        while first < sentence.stop - 1 and source.tokens[first].norm in ("no", "but", "and", "well", ","):
            first += 1
        first = sentence.first if source.tokens[first - 1].norm == "no" and first > sentence.first else first
        has_subject = (
            source.tag(first) in ("pronoun", "determiner", "noun", "name")
            or source.tokens[first].kind == "code"
        )
        is_statement = (
            has_subject and "?" not in source.tokens[sentence.stop - 1].text and sentence.stop - first > 2
        )
        is_statement &= any(
            source.tag(n) in ("finite", "modal") or "'" in source.tokens[n].norm for n in sentence.indices
        )
        addressed = source.message.norm(first + 1, sentence) in (",", ":")
        if (
            is_statement
            and not addressed
            and source.act(sentence.first, act) > _SURE
            and _needs_cushion(setting, first)
        ):
            return _insert(first, addition)
    return []


def _needs_cushion(setting: Setting, first: int) -> bool:
    source = setting.source
    sentence = source.sentence_of(first)
    softened = source.strategies_in(sentence) & {"Opinion", "Hedges", "Regret", "Apology", "Threat"}
    is_request = setting.request_starts.get(sentence.first, sentence.stop) <= first
    return not (softened or is_request or sentence.listed or source.is_hostile(sentence))


def _after_match(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    return _insert(next((stop for _, stop in _matches(setting, addition)), None), addition, after=True)


def _instead_of_match(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    return [
        Change(first, stop, addition.say, addition.reason) for first, stop in _matches(setting, addition)[:2]
    ]


def _first_words(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    return _insert(0 if any(first == 0 for first, _ in _matches(setting, addition)) else None, addition)


def _learned(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    """An adverb goes before a verb or an adjective. Of those, where the insertion head expects it."""
    source = setting.source
    marked = {index for finding in source.analysis.findings for index in finding.indices}
    places = [
        first
        for first, _ in _matches(setting, addition)
        if first not in marked and _takes_adverb(source, first)
    ]
    best = max(places, key=lambda index: source.analysis.encoding.site(index, strategy), default=None)
    return (
        _insert(best, addition)
        if best is not None and source.analysis.encoding.site(best, strategy) >= _LEAST_FIT
        else []
    )


def _takes_adverb(source: Source, index: int) -> bool:
    word, before = source.tokens[index].norm, source.tokens[index - 1].norm
    if source.tag(index) == "adjective":
        return source.tag(index + 1) not in ("noun", "name") and source.tag(index - 1) not in (
            "adverb",
            "adjective",
            "conjunction",
            "determiner",
        )
    is_verb = (
        source.tag(index) in ("base", "finite", "participle", "gerund")
        and word not in words.BE
        and "'" not in word
    )
    after_subject = (
        source.tag(index - 1) in ("pronoun", "noun", "name", "wh", "modal") or before in words.AUXILIARIES
    )
    helps = word in words.AUXILIARIES and source.tag(index + 1) in (
        "pronoun",
        "participle",
        "adverb",
        "determiner",
    )
    return is_verb and after_subject and not helps


def _before_first_ask(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    source = setting.source
    sentence = next((s for s in source.message.sentences[:2] if s in setting.asks), None)
    if sentence is None or any(request.negated for request in setting.requests):
        return []
    greeted = "Greeting" in source.strategies_in(source.message.sentences[0])
    start = setting.request_starts.get(sentence.first, sentence.first)
    if greeted and start - sentence.first in (2, 3) and source.tokens[start - 1].text == ",":
        return _insert(start, addition)
    opens_message = sentence.first == 0 or (greeted and sentence.first <= 4)
    return _insert(sentence.first if opens_message and _opens_plainly(source, sentence) else None, addition)


def _plain_questions(setting: Setting) -> list[Sentence]:
    """Whole sentences that are questions, sincere or not."""
    source = setting.source
    return [
        sentence
        for sentence in setting.body
        if "?" in source.tokens[sentence.stop - 1].text
        and _opens_plainly(source, sentence)
        and source.tokens[sentence.first].norm.removesuffix("'s") in words.QUESTION_WORDS | words.AUXILIARIES
    ]


def _before_question(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    return _insert(next((sentence.first for sentence in _plain_questions(setting)), None), addition)


def _asides(setting: Setting) -> list[Sentence]:
    """An aside must not lean on what came just before, as "Could you fix it?" does."""
    tokens = setting.source.tokens
    return [
        sentence
        for sentence in _plain_questions(setting)[:1]
        if sentence.first == 0
        or all(tokens[n].norm not in ("it", "them", "one", "so", "instead") for n in sentence.indices)
    ]


def _before_later_ask(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    return _insert(next((sentence.first for sentence in _asides(setting)), None), addition)


def _end_of_short(source: Source, sentences: list[Sentence]) -> int | None:
    """Before the question mark of the first of these that is one short clause."""
    for sentence in sentences:
        marks = sum(source.tokens[n].is_punctuation for n in sentence.indices)
        if marks == 1 and len(sentence.indices) <= 16:
            return sentence.stop - 1
    return None


def _after_question(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    return _insert(_end_of_short(setting.source, _asides(setting)), addition, after=True)


def _after_open_question(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    tokens = setting.source.tokens
    asked = [q.sentence for q in setting.questions if q.is_open and tokens[q.first].norm != "why"]
    return _insert(_end_of_short(setting.source, asked), addition, after=True)


def _before_unhurried_request(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    request = setting.unhurried
    fits = request and request.first == request.sentence.first and not request.sentence.listed
    return _insert(request.first if request and fits else None, addition)


def _within_unhurried_request(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    request = setting.unhurried
    fits = request and request.frame == "question" and request.verb == request.first + 2
    return _insert(request.verb if request and fits else None, addition)


def _after_unhurried_request(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    request = setting.unhurried
    fits = (
        request
        and request.frame in ("question", "indirect", "mind")
        and setting.source.analysis.politeness > 0.4
    )
    return _sentence_after(setting, request.sentence, addition) if request and fits else []


def _after_request(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    source = setting.source
    for request in setting.favours:
        rest = {source.tokens[n].norm for n in range(request.verb, request.end)}
        tags = {source.tag(n) for n in range(request.verb + 1, request.end)}
        simple = request.end - request.verb <= 8 and not tags & {
            "finite",
            "modal",
            "wh",
            "conjunction",
            "base",
        }
        final = source.tokens[request.end - 1]
        if simple and not (
            request.negated
            or final.is_punctuation
            or rest & {"me", "us", "for", "stop", "i", "be", "help", "your"}
        ):
            return _insert(request.end, addition, after=True)
    return []


_SITES: dict[str, Callable[[Setting, str, Addition], list[Change]]] = {
    "opening": _opening,
    "closing": _closing,
    "before match": _before_match,
    "before bad news": partial(_before_act, "bad news"),
    "before opinion": partial(_before_act, "opinion"),
    "after match": _after_match,
    "instead of match": _instead_of_match,
    "first words": _first_words,
    "learned": _learned,
    "after question": _after_question,
    "after open question": _after_open_question,
    "before first ask": _before_first_ask,
    "before question": _before_question,
    "before later ask": _before_later_ask,
    "before unhurried request": _before_unhurried_request,
    "within unhurried request": _within_unhurried_request,
    "after unhurried request": _after_unhurried_request,
    "after request": _after_request,
}
