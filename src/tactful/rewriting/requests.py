"""Finds what a message asks of its reader: the frame ("could you", "you need to", none) and the verb."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tactful.rewriting.draft import SEPARATORS
from tactful.rewriting.inflection import base_of_gerund
from tactful.rewriting.source import Source
from tactful.strategies import words
from tactful.strategies.catalogue import expand
from tactful.strategies.commands import after_negation, clause_starts, is_idiom
from tactful.text.sentences import Sentence

_PATTERNS = tomllib.loads(Path(__file__).with_name("frames.toml").read_text(encoding="utf-8"))
_CONDUCT = words.word_set("quiet careful patient specific ready civil brief")
_ADVERBS = words.word_set("just also always simply quickly immediately now first then at least")
_LEADING_ADVERBS = ("just", "also", "always", "simply")
_STATES = words.word_set(
    "be have know understand realize realise see admit remember like love want feel agree"
)
_FOR_THE_READER = (
    r"\bto (?:avoid|begin|start|continue|opt|unsubscribe|get started|\w+ your)\b"
    r"|\btry(?:ing)? again\b|^wait \W?[\d§]"
)
_NO_FAVOUR = (
    r"^(?:note|see|remember|keep in mind|bear in mind|be (?:aware|advised)|find (?:attached|enclosed)) "
    r"|\bif you (?:have (?:\w+ ){0,2}(?:questions|problems|concerns|trouble)|need|want|would like|wish|still)"
)
_LOOK_AHEAD = 40


@dataclass(frozen=True)
class Request:
    sentence: Sentence
    frame: str  # "bare", or a kind in frames.toml.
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
        ahead = "".join(
            f"{message.norm(start + step, sentence)} "
            for step in range(min(_LOOK_AHEAD, sentence.stop - start))
        )
        frame, length = _frame_at(ahead)
        body = start + length
        if frame == "bare":
            while start > sentence.first and message.norm(start - 1, sentence) in _LEADING_ADVERBS:
                start = body = start - 1
        after_adverbs = _skip_adverbs(source, sentence, body)
        bare_not = frame != "bare" and message.norm(after_adverbs, sentence) == "not"
        verb = after_adverbs + 1 if bare_not else after_negation(message, sentence, after_adverbs)
        if verb >= sentence.stop or not source.tokens[verb].is_word:
            continue
        end = max(verb + 1, _end(source, sentence, message.norm(start, sentence)))
        is_favour = _is_favour(source, sentence, frame, verb)
        request = Request(sentence, frame, start, body, verb, end, verb > after_adverbs, is_favour)
        if not is_idiom(message, sentence, after_adverbs) and _is_directive(source, request):
            yield request


def _frame_at(ahead: str) -> tuple[str, int]:
    """The kind of frame that these words start with, and how many tokens it has."""
    for kind, patterns in _PATTERNS["frames"].items():
        if match := _compiled(f"(?:{'|'.join(patterns)}) ").match(ahead):
            return kind, match.group().count(" ")
    return "bare", 0


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    for name, part in reversed(_PATTERNS["parts"].items()):
        pattern = pattern.replace(f"<{name}>", f"(?:{part})")
    return re.compile(expand(pattern))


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


def _end(source: Source, sentence: Sentence, opening: str) -> int:
    tokens, end = source.tokens, sentence.stop
    while end > sentence.first and (tokens[end - 1].is_terminal or tokens[end - 1].kind == "emoji"):
        end -= 1
    tail = " ".join(token.norm for token in tokens[max(sentence.first, end - 7) : end])
    endings = _PATTERNS["endings"]
    pattern = f"{endings['any']}|{endings['after_if']}" if opening == "if" else endings["any"]
    match = _compiled(pattern).search(tail)
    return end - (match.group().count(" ") + 1 if match else 0)


def _is_favour(source: Source, sentence: Sentence, frame: str, verb: int) -> bool:
    if frame in ("mind", "indirect", "demand", "question", "open question"):
        return True
    rest = " ".join(token.norm for token in source.tokens[verb : min(sentence.stop, verb + 40)])
    if re.search(_NO_FAVOUR, rest):
        return False
    for_writer = re.search(r"\b(?:me|us|my|our)\b", rest)
    if not for_writer and re.search(_FOR_THE_READER, rest):
        return False
    return source.act(verb, "request") > (0.5 if for_writer else 2) * source.act(verb, "advice")


def _is_directive(source: Source, request: Request) -> bool:
    verb, frame = request.verb, request.frame
    word, sentence = source.tokens[verb].norm, request.sentence
    asked, directed = source.act(verb, "request"), source.directs(verb)
    is_verb = word in words.VERBS or (source.tag(verb) == "base" and word not in words.FUNCTION_WORDS)
    if frame == "mind":
        return base_of_gerund(word) is not None
    if not is_verb:
        return False
    if frame in ("please", "open question"):
        return True
    following = source.message.norm(verb + 1, sentence)
    # "Would you be interested" and "could you have known" ask about the reader, not for anything.
    is_state = (word, source.tag(verb + 1)) in (
        ("be", "adjective"),
        ("be", "participle"),
        ("be", "gerund"),
        ("have", "participle"),
    )
    if (is_state and frame != "bare" and following not in _CONDUCT) or (word, following) in (
        ("see", "your"),
        ("have", "any"),
    ):
        return False
    if frame == "indirect":
        return word not in _STATES or word in ("be", "have")
    if frame == "question":
        pleads = any(source.tokens[n].norm in words.PLEASES for n in sentence.indices)
        is_will = source.tokens[request.first].norm in ("will", "would")
        return pleads or (
            asked > (0.85 if is_will else 0.6) and word not in ("like", "believe", "imagine", "see", "think")
        )
    if any(
        "?" in source.tokens[n].text
        for n in range(request.end, sentence.stop)
        if source.tokens[n].is_terminal
    ):
        return frame == "bare" and directed > 0.6 and not source.tokens[request.end].is_terminal
    if not _opens_main_clause(source, request):
        return False
    if frame == "bare":
        by_rule = verb in source.command_verbs
        if following in words.SUBJECT_PRONOUNS - {"it", "there"} or (
            following in words.AUXILIARIES and not by_rule
        ):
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
