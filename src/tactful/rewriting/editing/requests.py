"""Finds what a message asks of its reader: the frame ("could you", "you need to", none) and the verb."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from tactful.english import TABLES, words
from tactful.english.clauses import PURPOSES, SEPARATORS, SO_BUT
from tactful.english.inflection import base_of_gerund
from tactful.english.mail import ENCLOSED
from tactful.english.nouns import ALSO_NO_SUBJECT, BEFORE_A_THING_HAD, HAD_AS_A_RESOURCE, NOMINAL_TAGS, YOU
from tactful.english.patterns import (
    CONSEQUENCE,
    FAULT_REPORT,
    FOR_THE_READER,
    FOR_THE_WRITER,
    INVITATION,
    NO_FAVOUR,
    OFFER_OF_HELP,
)
from tactful.english.questions import CAN_COULD_WOULD
from tactful.english.verbs import (
    ADVERBS_OF_ORDERS,
    BE_HAVE,
    COMMON_PAST_FORMS,
    CONDUCT,
    LEADING_ADVERBS,
    LOOKS_PAST,
    OFTEN_ABILITY,
    OUTCOMES,
    SAME_IN_THE_PAST,
    STATE_VERBS,
    STATES_AS_ACTIONS,
    TAKES_A_CLAUSE,
)
from tactful.english.words import AND_OR, ARTICLES
from tactful.models.encoder import default_encoder
from tactful.rewriting.editing.source import Source
from tactful.strategies.catalogue import expand
from tactful.strategies.commands import after_negation, clause_starts, is_idiom
from tactful.text.sentences import Sentence

_PATTERNS = tomllib.loads((TABLES / "frames.toml").read_text(encoding="utf-8"))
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
    def is_question(self) -> bool:
        return self.frame in ("question", "open question")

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
            while start > sentence.first and message.norm(start - 1, sentence) in LEADING_ADVERBS:
                start = body = start - 1
        after_adverbs = _skip_adverbs(source, sentence, body)
        bare_not = frame != "bare" and message.norm(after_adverbs, sentence) == "not"
        verb = after_adverbs + 1 if bare_not else after_negation(message, sentence, after_adverbs)
        if verb >= sentence.stop or not source.tokens[verb].is_word:
            continue
        end = max(verb + 1, _end(source, sentence, message.norm(start, sentence)))
        is_favour = _is_favour(source, sentence, frame, range(start, body), verb)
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
    first = message.norm(sentence.first, sentence)
    for index in sentence.indices:
        word = message.norm(index, sentence)
        asks = word in CAN_COULD_WOULD and message.norm(index + 1, sentence) in YOU
        asks = asks and all(source.tag(n) != "wh" for n in range(max(sentence.first, index - 5), index))
        # Not in "Can someone please fix it?", "attached please find" or "yes please".
        follows_name = 0 < index - sentence.first <= 2 and source.tag(index - 1) in ("name", "noun")
        follows_clause = first in words.SUBORDINATORS and source.tag(index - 1) not in ("to", "modal")
        if asks or (
            word in words.PLEASES and (follows_name or follows_clause) and first not in words.AUXILIARIES
        ):
            starts.add(index)
    return sorted(starts)[:6]


def _skip_adverbs(source: Source, sentence: Sentence, index: int) -> int:
    while source.message.norm(index, sentence) in ADVERBS_OF_ORDERS:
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


def _is_favour(source: Source, sentence: Sentence, frame: str, framing: range, verb: int) -> bool:
    if frame in ("mind", "indirect", "demand", "question", "open question"):
        return True
    if sentence.listed and "#" in source.gap(sentence.first):
        return False  # A heading names a task, and asks nobody to do it.
    rest = _words_from(source, sentence, verb)
    if re.search(NO_FAVOUR, rest) or re.search(OFFER_OF_HELP, _words_from(source, sentence, sentence.first)):
        return False
    for_writer = re.search(FOR_THE_WRITER, rest)
    has_purpose = source.tokens[sentence.first].norm in PURPOSES or re.search(FOR_THE_READER, rest)
    is_in_a_manual = source.gap(0).lstrip().startswith("#")
    if (has_purpose or is_in_a_manual) and not for_writer:
        return False
    if frame == "please" and not for_writer:
        # A "please" makes advice look like a request, so the order is read without it.
        bare = source.reworded(sentence, framing.start, framing.stop)
        if len(bare.tokens) == len(sentence.indices) - len(framing):
            source, verb = bare, verb - sentence.first - len(framing)
    return source.act(verb, "request") > (0.5 if for_writer else 2) * source.act(verb, "advice")


def _words_from(source: Source, sentence: Sentence, index: int) -> str:
    return " ".join(token.norm for token in source.tokens[index : min(sentence.stop, index + _LOOK_AHEAD)])


def _is_directive(source: Source, request: Request) -> bool:
    verb, frame, sentence = request.verb, request.frame, request.sentence
    word, asked = source.tokens[verb].norm, source.act(verb, "request")
    if word == "find" and any(source.tokens[n].norm in ENCLOSED for n in sentence.indices[:1]):
        return False  # "Attached, please find" asks for nothing.
    if frame == "mind":
        return base_of_gerund(word) is not None
    is_tagged = source.tag(verb) == "base" and word not in words.FUNCTION_WORDS and not base_of_gerund(word)
    if (
        word not in words.VERBS
        and source.tag(verb + 1) == "preposition"
        and not default_encoder().knows(word)
    ):
        return False  # A misspelt noun, as in "tabel for 4".
    if word not in words.VERBS and not is_tagged:
        return False
    if word not in words.VERBS and re.fullmatch(r"\w{2,}[^e]ed", word) and word not in LOOKS_PAST:
        return False  # The encoder can take a past form with no subject, as in "Booked it.", for an order.
    if frame in ("please", "open question"):
        return True
    if frame == "bare":
        return _is_command(source, request)
    if _is_state(source, request):
        return False
    if frame == "indirect":
        return True
    if frame == "question":
        pleads = any(source.tokens[n].norm in words.PLEASES for n in sentence.indices)
        return pleads or asked > _certainty_for_question(source, request)
    if _ends_in_question_mark(source, request):
        return False
    if frame == "advice" or word in BE_HAVE:
        return asked > (0.9 if word in BE_HAVE else 0.75)
    return source.directs(verb) > (0.4 if frame == "demand" else 0.7)


def _certainty_for_question(source: Source, request: Request) -> float:
    """ "Can you use a cable?" may ask what is possible, and "Will you go?" what is planned."""
    modal, rest = source.tokens[request.first].norm, _words_from(source, request.sentence, request.verb)
    if re.match(INVITATION, rest):
        return 1.0
    if re.search(FOR_THE_WRITER, rest) and modal != "will":
        return 0.6
    if (
        modal == "can"
        and source.tokens[request.verb].norm in OFTEN_ABILITY
        and not re.match(r"make (?!an? )", rest)
    ):
        return 1.0
    return 0.6 if modal == "could" else 0.9


def _is_command(source: Source, request: Request) -> bool:
    """The word rules and the encoder must agree, unless the encoder is sure."""
    verb = request.verb
    following, by_rule = source.message.norm(verb + 1, request.sentence), verb in source.command_verbs
    is_label = following == ":" and verb + 2 < request.sentence.stop
    is_status = following in OUTCOMES and request.end == verb + 2  # "Transfer successful."
    is_entreaty = source.tokens[verb].norm == "do" and source.tag(verb + 1) == "base"  # "Do come."
    if is_entreaty or _reports_the_past(source, request):
        return False
    if is_label or is_status or (source.tokens[verb].norm, following[:1]) == ("help", "!"):
        return False
    if not request.negated and _reads_as_noun(source, request):
        return False
    if not request.negated and re.search(CONSEQUENCE, _words_from(source, request.sentence, verb)):
        return False
    if _ends_in_question_mark(source, request):
        has_tag = not source.tokens[request.end].is_terminal
        return has_tag and source.directs(verb) > 0.6
    if following in words.SUBJECT_PRONOUNS - ALSO_NO_SUBJECT or (
        following in words.AUXILIARIES and not by_rule
    ):
        return False
    return _opens_main_clause(source, request) and source.directs(verb) > _certainty_needed(source, request)


def _reports_the_past(source: Source, request: Request) -> bool:
    """As "Put it in the calendar." does after "Booked the room."."""
    verb = request.verb
    if not 0 < verb == request.sentence.first or source.tokens[verb].norm not in SAME_IN_THE_PAST:
        return False
    opening = source.tokens[source.sentence_of(verb - 1).first]
    return opening.norm.endswith("ed") or opening.norm in COMMON_PAST_FORMS


def _reads_as_noun(source: Source, request: Request) -> bool:
    """As the first word does in "claim 481 has been closed" and "gluten free options near me"."""
    verb, sentence = request.verb, request.sentence
    word, after = source.tokens[verb].norm, verb + 1
    while after < min(request.end, verb + 4) and source.tag(after) in NOMINAL_TAGS:
        after += 1
    if after > verb + 1 and source.message.norm(after, sentence) in words.AUXILIARIES:
        return word not in TAKES_A_CLAUSE
    if re.match(FAULT_REPORT, _words_from(source, sentence, verb)):
        return True  # "Check in not working."
    is_fragment = not source.tokens[sentence.stop - 1].is_terminal
    return is_fragment and word not in words.VERBS and source.tag(verb + 1) in ("noun", "adjective")


def _certainty_needed(source: Source, request: Request) -> float:
    verb, sentence = request.verb, request.sentence
    is_afterthought = request.first - sentence.first > 3 and source.tokens[request.first - 1].norm in (
        "-",
        "--",
        ":",
    )
    if verb not in source.command_verbs or is_afterthought:
        return 0.85
    if source.tag(verb + 1) == "noun" and not request.negated:
        # "call center closed" can be read as nouns, the more so with no full stop.
        return 0.6 if source.tokens[sentence.stop - 1].is_terminal else 0.85
    return 0.15 if source.tag(verb) == "base" and source.act(verb, "idiom") < 0.1 else 0.4


def _is_state(source: Source, request: Request) -> bool:
    """ "Would you be interested" and "you have to understand" are about the reader, and ask for no deed."""
    verb = request.verb
    word, following = source.tokens[verb].norm, source.message.norm(verb + 1, request.sentence)
    if word == "be":
        return source.tag(verb + 1) in ("adjective", "participle", "gerund") and following not in CONDUCT
    if word == "have":
        is_owning = (
            following in BEFORE_A_THING_HAD and source.message.norm(verb + 2, request.sentence) != "look"
        )
        return is_owning or following in HAD_AS_A_RESOURCE or source.tag(verb + 1) == "participle"
    return word in STATE_VERBS and (word, following) not in STATES_AS_ACTIONS


def _ends_in_question_mark(source: Source, request: Request) -> bool:
    tail = source.tokens[request.end : request.sentence.stop]
    return any(token.is_terminal and "?" in token.text for token in tail)


def _opens_main_clause(source: Source, request: Request) -> bool:
    """In "We should cook, clean and leave" the verb after the comma only goes on a list."""
    sentence = request.sentence
    lead = range(sentence.first, request.first)
    norms = [source.tokens[n].norm for n in lead]
    if "(" in norms and ")" not in norms:
        return False
    joint = set(norms[-2:])
    if ";" in joint and not any(source.tag(n) in ("base", "finite", "modal") for n in lead):
        return False
    if joint & (SEPARATORS - {","}) or joint & SO_BUT:
        return True
    if not any(source.tag(n) in ("base", "modal") for n in lead):
        # A name or "for now" can lead into an order. "Or the rest," cannot.
        is_fragment = (
            any(source.tokens[n].norm in ARTICLES for n in lead[:2]) and source.tag(lead[0]) != "preposition"
        )
        is_fragment &= not any(source.tag(n) == "finite" for n in lead)
        return not (is_fragment or (joint & AND_OR and len(lead) > 1))
    return norms[0] in (*words.SUBORDINATORS, "to") and norms.count(",") == 1
