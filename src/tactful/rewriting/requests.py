"""Finds what a message asks of its reader: the frame ("could you", "you need to", none) and the verb."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tactful.rewriting.draft import SEPARATORS
from tactful.rewriting.inflection import base_of_gerund
from tactful.rewriting.source import Source
from tactful.strategies import words
from tactful.strategies.catalogue import expand
from tactful.strategies.commands import after_negation, clause_starts, is_idiom
from tactful.text.sentences import Sentence

_SOFT = r"(?: (?:, )?(?:<please>|kindly|possibly|maybe|perhaps)(?: ,)?)*"
_YOU_COULD = rf"(?:<you> (?:could|would|might|can)|you'd){_SOFT}(?: be able to)?"
_FRAMES = [
    (kind, re.compile(expand(f"(?:{pattern}) ")))
    for kind, pattern in [
        ("mind", rf"(?:would|do) <you>{_SOFT} mind"),
        (
            "indirect",
            rf"(?:(?:i|we) (?:was|were|am)|i'm) (?:just )?(?:wondering (?:if|whether)|hoping(?: that)?) {_YOU_COULD}"
            rf"|i wonder(?:ed)? (?:if|whether) {_YOU_COULD}|(?:is there )?any chance (?:that )?{_YOU_COULD}"
            rf"|(?:do <you> think|i don't suppose) {_YOU_COULD}|(?:would it be|is it) possible for you to"
            rf"|(?:would|could|will) <you>{_SOFT} be (?:so (?:kind|good) as|kind enough|able) to"
            r"|(?:(?:i|we)(?:'d| would) (?:<word> ){0,2}(?:appreciate(?: it)?|be (?:<word> )?(?:grateful|obliged))"
            r"|it(?:'d| would) be (?:<word> )?(?:great|wonderful|lovely|helpful|nice|good|appreciated|awesome))"
            rf" if {_YOU_COULD}|(?:can|could|may) i (?:please )?ask you to{_SOFT}",
        ),
        ("question", rf"(?:(?:<please>|maybe|perhaps) (?:, )?)?(?:can|could|would|will) <you>{_SOFT}"),
        ("open question", rf"(?:can|could) (?:someone|somebody|anyone|anybody|(?:i|we)(?= (?:please )?(?:have|get) )){_SOFT}"),
        ("demand", r"(?:i|we)(?: (?:really |just )?(?:want|need|expect)|'d like| would like) <you> to"),
        ("advice", r"<you> (?:really )?(?:should|ought to)"),
        (
            "obligation",
            r"<you>(?:'ll| will)? (?:really )?(?:need to|must(?: to)?|have to|have got to|gotta|had better)"
            r"|you'd better|you've got to",
        ),
        ("please", r"(?:<please>|kindly)(?: kindly)?(?: ,)?"),
    ]
]
_ADVERBS = words.word_set("just also always simply quickly immediately now first then at least")
_STATES = words.word_set("be have know understand realize realise see admit remember like love want feel agree")
_LONGEST_FRAME = 14


@dataclass(frozen=True)
class Request:
    sentence: Sentence
    frame: str  # "bare", or a kind in _FRAMES.
    first: int  # The frame's first token.
    body: int  # The first token after the frame: an adverb, a negation or the verb.
    verb: int
    end: int  # After the last word, before any ", please", tag or final mark.
    negated: bool
    is_favour: bool  # For the writer's sake, not advice or an instruction for the reader's.

    @property
    def is_blunt(self) -> bool:
        return self.frame in ("bare", "obligation", "advice", "demand")


def find_requests(source: Source) -> list[Request]:
    """The first request of each sentence."""
    found = (next(_requests_in(source, sentence), None) for sentence in source.message.sentences)
    return [request for request in found if request]


def _requests_in(source: Source, sentence: Sentence) -> Iterator[Request]:
    message = source.message
    for start in _starts(source, sentence):
        ahead = "".join(f"{message.norm(start + step, sentence)} " for step in range(_LONGEST_FRAME))
        frame, match = next(((kind, m) for kind, pattern in _FRAMES if (m := pattern.match(ahead))), ("bare", None))
        body = start + (match.group().count(" ") if match else 0)
        if frame == "bare":
            while start > sentence.first and message.norm(start - 1, sentence) in ("just", "also", "always", "simply"):
                start = body = start - 1
        after_adverbs = _skip_adverbs(source, sentence, body)
        bare_not = frame != "bare" and message.norm(after_adverbs, sentence) == "not"
        verb = after_adverbs + 1 if bare_not else after_negation(message, sentence, after_adverbs)
        if verb >= sentence.stop or not source.tokens[verb].is_word:
            continue
        request = Request(
            sentence, frame, start, body, verb, max(verb + 1, _end(source, sentence)), verb > after_adverbs,
            _is_favour(source, sentence, frame, verb),
        )  # fmt: skip
        if not is_idiom(message, sentence, after_adverbs) and _is_directive(source, request):
            yield request


def _starts(source: Source, sentence: Sentence) -> list[int]:
    """Clause starts, and any "please" or "could you" that follows a name or an if-clause with no comma."""
    message = source.message
    starts = set(clause_starts(message, sentence))
    for index in sentence.indices:
        word, before = message.norm(index, sentence), message.norm(index - 1, sentence)
        asks = word in ("can", "could", "would") and message.norm(index + 1, sentence) in ("you", "u")
        asks = asks and all(source.tag(n) != "wh" for n in range(max(sentence.first, index - 5), index))
        pleads = word in words.PLEASES and source.tag(index - 1) not in ("to", "modal", "pronoun")
        if asks or (pleads and before not in ("someone", "anyone", "somebody", "anybody")):
            starts.add(index)
    return sorted(starts)[:6]


def _skip_adverbs(source: Source, sentence: Sentence, index: int) -> int:
    while source.message.norm(index, sentence) in _ADVERBS:
        index += 1
    return index


def _end(source: Source, sentence: Sentence) -> int:
    tokens, end = source.tokens, sentence.stop
    while end > sentence.first and (tokens[end - 1].is_terminal or tokens[end - 1].kind == "emoji"):
        end -= 1
    tail = " ".join(token.norm for token in tokens[max(sentence.first, end - 3) : end])
    if match := re.search(expand(r"(?:, )?(?<!\S)<please>$|, (?:will|would|could|can) <you>$|, ok(?:ay)?$"), tail):
        end -= match.group().count(" ") + 1
    return end


def _is_favour(source: Source, sentence: Sentence, frame: str, verb: int) -> bool:
    if frame in ("mind", "indirect", "demand", "question", "open question"):
        return True
    rest = " ".join(token.norm for token in source.tokens[verb : min(sentence.stop, verb + 40)])
    if re.match(r"(?:note|see|remember|keep in mind|bear in mind|be (?:aware|advised)|find (?:attached|enclosed)) ", rest):
        return False
    if re.search(r"\bif you (?:have (?:any|\w+ )?\s?(?:questions|problems|concerns)|need|want|would like|wish)", rest):
        return False
    for_writer = re.search(r"\b(?:me|us|my|our)\b", rest)
    if not for_writer and re.search(r"\bto (?:avoid|begin|start|continue|opt|unsubscribe|reset|get started)\b", rest):
        return False
    encoding = source.analysis.encoding
    return encoding.act(verb, "request") > (0.5 if for_writer else 1.2) * encoding.act(verb, "advice")


def _is_directive(source: Source, request: Request) -> bool:
    encoding, verb, frame = source.analysis.encoding, request.verb, request.frame
    word, sentence = source.tokens[verb].norm, request.sentence
    asked = encoding.act(verb, "request")
    directed = asked + encoding.act(verb, "advice")
    is_verb = word in words.VERBS or (source.tag(verb) == "base" and word not in words.FUNCTION_WORDS)
    if frame == "mind":
        return base_of_gerund(word) is not None
    if not is_verb:
        return False
    if frame in ("indirect", "please", "open question"):
        return True
    if frame == "question":
        pleads = any(source.tokens[n].norm in words.PLEASES for n in sentence.indices)
        is_will = source.tokens[request.first].norm in ("will", "would")
        return pleads or (asked > (0.85 if is_will else 0.6) and word not in ("like", "believe", "imagine", "see", "think"))
    if any("?" in source.tokens[n].text for n in range(request.end, sentence.stop) if source.tokens[n].is_terminal):
        return frame == "bare" and asked > 0.9 and not source.tokens[request.end].is_terminal
    if not _opens_main_clause(source, request):
        return False
    if frame == "bare":
        by_rule = any(f.strategy == "Command" and f.stop == verb + 1 for f in source.findings_in(sentence))
        following = source.message.norm(verb + 1, sentence)
        if following in words.SUBJECT_PRONOUNS - {"it", "there"} or (following in words.AUXILIARIES and not by_rule):
            return False
        return directed > (0.5 if by_rule else 0.85)
    if word in _STATES and not (word in ("be", "have") and asked > 0.9 and frame != "advice"):
        return False
    return asked > 0.75 if frame == "advice" else directed > (0.4 if frame == "demand" else 0.7)


def _opens_main_clause(source: Source, request: Request) -> bool:
    """In "We should cook, clean and leave" the verb after the comma only goes on a list."""
    sentence = request.sentence
    lead = range(sentence.first, request.first)
    norms = [source.tokens[n].norm for n in lead]
    if "(" in norms and ")" not in norms:
        return False
    joint = set(norms[-2:])
    if request.frame != "bare" or joint & (SEPARATORS - {","}) or joint & {"so", "but"}:
        return True
    if not any(source.tag(n) in ("base", "modal") for n in lead):
        return not (joint & {"and", "or"} and len(lead) > 1)
    return norms[0] in (*words.SUBORDINATORS, "to") and norms.count(",") == 1
