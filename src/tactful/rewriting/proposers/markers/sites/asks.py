"""Sites around requests and questions."""

from tactful.english import words
from tactful.english.courtesies import REPLY_OPENERS
from tactful.rewriting.editing.source import Change, Source
from tactful.rewriting.proposers.markers.sites.edges import sentence_after
from tactful.rewriting.proposers.markers.sites.setting import Setting, insert, opens_plainly
from tactful.rewriting.proposers.markers.sites.wording import matches
from tactful.strategies.catalogue import Addition
from tactful.text.sentences import Sentence

_CLAUSE_TAGS = frozenset(("base", "finite", "modal", "to", "wh", "conjunction"))


def before_first_ask(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    source = setting.source
    is_reply = source.tokens[0].norm in REPLY_OPENERS and "Greeting" not in source.analysis.strategies
    if is_reply or not setting.favours or any(map(setting.rebukes, setting.requests)):
        return []
    if setting.favours[0] is not setting.requests[0]:
        return []  # The bother began earlier.
    sentence = setting.favours[0].sentence
    start = setting.request_starts.get(sentence.first, sentence.first)
    if "Greeting" in source.strategies_in(sentence):
        follows_greeting = start - sentence.first in (2, 3, 4) and source.tokens[start - 1].text == ","
        return insert(start if follows_greeting else None, addition)
    return insert(start if start == sentence.first and opens_plainly(source, sentence) else None, addition)


def _plain_questions(setting: Setting) -> list[Sentence]:
    """The first question, sincere or not, if words can go before it."""
    source = setting.source
    asked = [sentence for sentence in setting.body if "?" in source.tokens[sentence.stop - 1].text]
    return [
        sentence
        for sentence in asked[:1]
        if len(sentence.indices) > 3
        and opens_plainly(source, sentence)
        and source.tokens[sentence.first].norm.removesuffix("'s") in words.QUESTION_WORDS | words.AUXILIARIES
    ]


def before_question(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    return insert(next((sentence.first for sentence in _plain_questions(setting)), None), addition)


def _end_of_short(source: Source, sentences: list[Sentence]) -> int | None:
    """Before the question mark of the first of these that is one short clause."""
    for sentence in sentences:
        marks = sum(source.tokens[n].is_punctuation for n in sentence.indices)
        if marks == 1 and len(sentence.indices) <= 16:
            return sentence.stop - 1
    return None


def after_open_question(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    tokens = setting.source.tokens
    asked = [q.sentence for q in setting.questions if q.is_open and tokens[q.first].norm != "why"]
    return insert(_end_of_short(setting.source, asked), addition, after=True)


def before_unhurried_request(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    request = setting.unhurried
    fits = request and request.first == request.sentence.first and not request.sentence.listed
    return insert(request.first if request and fits else None, addition)


def within_unhurried_request(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    request = setting.unhurried
    fits = request and request.frame == "question" and request.verb == request.first + 2
    return insert(request.verb if request and fits else None, addition)


def after_unhurried_request(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    request = setting.unhurried
    fits = (
        request
        and request.frame in ("question", "indirect", "mind")
        and setting.source.analysis.politeness > 0.4
    )
    return sentence_after(setting, request.sentence, addition) if request and fits else []


def instead_of_need(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    """ "I need it by noon." to "Could I please have it by noon?". Beside another ask, it is the reason."""
    source = setting.source
    if setting.requests or any("?" in token.text for token in source.tokens if token.is_terminal):
        return []
    for verb, stop in matches(setting, addition)[:1]:
        sentence = source.sentence_of(verb)
        end = sentence.stop - source.tokens[sentence.stop - 1].is_terminal
        is_phrase = all(
            source.tag(n) not in _CLAUSE_TAGS and source.tokens[n].norm not in {"if", *words.PLEASES}
            for n in range(stop, end)
        )
        if is_phrase and not sentence.listed:
            has_subject = verb > sentence.first
            return [
                Change(
                    verb - has_subject,
                    verb - has_subject,
                    "could" if has_subject else "could I",
                    addition.reason,
                ),
                Change(verb, stop, addition.say, addition.reason),
                Change(end, sentence.stop, "?", addition.reason, after=end == sentence.stop),
            ]
    return []
