"""The start and the end of a message, where a greeting and a thanks go."""

import re

from tactful.english import words
from tactful.english.clauses import CONDITIONS
from tactful.english.courtesies import GROUP_ADDRESSES, REPLY_OPENERS, SIGN_OFFS
from tactful.english.patterns import EMERGENCY, ULTIMATUM
from tactful.rewriting.editing.source import Change, Source
from tactful.rewriting.proposers.markers.sites.setting import Setting, insert
from tactful.strategies.catalogue import Addition, strategies_with
from tactful.text.sentences import Sentence

_COMPLAINT, _SORE = 0.5, -0.35
_EDGY = 0.03  # After a statement this likely to sting, a thanks is hollow.
_TOO_SORE = -0.75  # After such a message a greeting or a thanks reads as sarcasm.


def opening(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    source = setting.source
    sentence, token = source.message.sentences[0], source.tokens[0]
    above = source.message.text[: token.start]
    if (
        not setting.asks
        or token.norm in REPLY_OPENERS
        or sentence.listed
        or re.search(r"^\s*>|[*<]", above, re.M)
    ):
        return []
    name_end = next((n for n in range(1, min(4, sentence.stop)) if source.tokens[n].text in ",:"), 0)
    if name_end and all(
        source.is_name(n)
        or source.tokens[n].norm in GROUP_ADDRESSES
        or source.tokens[n].kind == "placeholder"
        for n in range(name_end)
    ):
        return insert(0, addition)
    opens_with_ask = sentence in setting.asks and setting.request_starts.get(0, 0) == 0
    is_whole = (
        opens_with_ask
        or token.norm in CONDITIONS
        or (source.tag(0) in ("pronoun", "determiner") and token.norm != "you")
    )
    if (
        not is_whole
        or not token.is_word
        or name_end
        or not source.analysis.strategies.isdisjoint(strategies_with("dire"))
        or any(setting.rebukes(request) and not request.negated for request in setting.requests)
        or source.analysis.politeness < _TOO_SORE
    ):
        return []
    if any("\n" in source.gap(other.first) for other in source.message.sentences[1:]):
        return [Change(0, 0, addition.say + "," + _line_end(source) * 2, addition.reason)]
    return [Change(0, 0, addition.say + ",", addition.reason)]


def closing(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    source = setting.source
    only_prohibits = all(map(setting.rebukes, setting.favours)) and len(setting.asks) == len(setting.favours)
    is_dire = not source.analysis.strategies.isdisjoint(strategies_with("dire")) or any(
        any(source.view.matches(rule)) for rule in (EMERGENCY, ULTIMATUM)
    )
    if only_prohibits or is_dire or source.is_tense or source.analysis.politeness < _TOO_SORE:
        return []
    statements = (sentence for sentence in setting.body if sentence not in setting.asks)
    if any(source.reading_of(sentence).trait("sting") > _EDGY for sentence in statements):
        return []
    last = setting.body[-1]
    if any(source.tokens[n].norm in SIGN_OFFS for n in last.indices[-2:]):
        return []
    complains = source.act(last.first, "opinion") + source.act(last.first, "bad news") > _COMPLAINT
    if last not in setting.asks and (complains or source.analysis.politeness < _SORE):
        return []
    if last.listed and "<" not in source.gap(last.stop):
        return [
            Change(last.stop, last.stop, _line_end(source) * 2 + addition.say, addition.reason, after=True)
        ]
    return sentence_after(setting, last, addition)


def sentence_after(setting: Setting, sentence: Sentence, addition: Addition) -> list[Change]:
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
        return [] if signed else insert(sentence.stop, addition, after=True)
    if sentence not in setting.asks or not (final.is_word or final.kind == "number"):
        return []
    is_question = source.tokens[sentence.first].norm in words.MODALS | words.BE
    is_question |= any(question.sentence == sentence for question in setting.questions)
    is_question |= any(r.sentence == sentence and "question" in r.frame for r in setting.requests)
    mark = Change(sentence.stop, sentence.stop, "?" if is_question else ".", addition.reason, after=True)
    return [mark, *insert(sentence.stop, addition, after=True)]


def _line_end(source: Source) -> str:
    return "\r\n" if "\r\n" in source.message.text else "\n"
