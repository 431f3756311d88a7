"""Finds bare commands by their words: a verb where a clause opens, and no subject."""

import re
from collections.abc import Iterator

from tactful.english import words
from tactful.text.message import Message
from tactful.text.sentences import Sentence
from tactful.text.tokens import PROTECTED

IDIOM = re.compile(
    r"(?:have (?:a|an) (?:\S+ )?(?:nice|good|great|lovely|wonderful|safe|happy|fantastic)|have fun"
    r"|take care(?! of)"
    r"|feel free|let (?:me(?! know| have| see your)|us(?! know| have))|see (?:you|ya|u)"
    r"|talk (?:soon|later|to you|tomorrow|then|at \d\S*)|(?:pardon|excuse) (?:the|my)|ignore me"
    # Typed to a bot, this is what the writer wants to do.
    r"|(?:talk|speak) (?:to|with) (?:an? )?(?:(?:real|live) )?(?:human|agent|person|representative)(?= *$)"
    r"|(?:e-?mail|mail|message|call) for you|(?:phone|order|contact|e-?mail) (?:number|address|id|details)"
    r"|speak soon|get well|keep up the|keep in touch|stay (?:safe|tuned)|be (?:well|that as)|come on"
    r"|pack it in|count me (?:in|out)|\S+ (?:up|down) \d\S*%"
    r"|go figure|come to (?:that|think)|call it (?:what|\S+ or)"
    r"|(?:don't|dont|do not) (?:worry|hesitate|get me wrong|know|think|care|have|want|like|need"
    r"|understand|see|mind)"
    r"|never (?:mind|heard|seen|had|got)|(?:trust|believe|excuse|forgive|pardon|bless) (?:me|you)|thank"
    r"|guess|hope|wish"
    r"|mind you|(?:look|listen|see|say|wait) ,|take (?:it easy|your time)|think so|damn|fuck|screw)(?!\S)"
)
_CLAUSE_BREAKS = words.word_set(", ; : - -- ( ... …")
_FILLERS = words.OPENERS | words.word_set("just always simply")
IRREGULAR_PAST = words.word_set("sent said told made took gave got went came left paid wrote found")
_NOT_A_VERB = words.FUNCTION_WORDS | words.word_set(
    "like love need want got saw made took sent did left lost found bought paid gave went not once half "
    "given despite during between against among within across behind beyond upon inside outside except plus "
    "today tomorrow yesterday sometimes often however therefore thus hence either whether whatever sure glad "
    "wow yeah yep nope um uh hmm ah dear sir good great nice cool fine well regarding including following"
)


def find_commands(message: Message) -> Iterator[tuple[int, int]]:
    for sentence in message.sentences:
        tokens = message.tokens[sentence.first : sentence.stop]
        if "?" in tokens[-1].text or not words.PLEASES.isdisjoint([token.norm for token in tokens]):
            continue
        for start in clause_starts(message, sentence):
            verb = after_negation(message, sentence, start)
            if _reads_as_command(message, sentence, start, verb) and not is_idiom(message, sentence, start):
                yield start, verb + 1
                break


def clause_starts(message: Message, sentence: Sentence) -> Iterator[int]:
    """Tokens that may open a clause, past any "so", "just", emoji or @mention."""
    expecting = True
    for index in sentence.indices:
        token = message.tokens[index]
        if token.norm in _CLAUSE_BREAKS:
            expecting = True
        elif expecting and token.norm not in _FILLERS and token.kind not in ("emoji", "mention"):
            expecting = token.norm == "p.s."
            if token.is_word:
                yield index


def after_negation(message: Message, sentence: Sentence, index: int) -> int:
    """The token after any "don't", "do not" or "never" that stands here."""
    first, second = message.norm(index, sentence), message.norm(index + 1, sentence)
    if (first, second) == ("do", "not"):
        index += 2
    elif first in ("don't", "dont", "never"):
        index += 1
    else:
        return index
    return index + (message.norm(index, sentence) in ("ever", "just", "even"))


def is_idiom(message: Message, sentence: Sentence, start: int) -> bool:
    return bool(IDIOM.match(" ".join(message.norm(start + step, sentence) for step in range(5))))


def _reads_as_command(message: Message, sentence: Sentence, start: int, index: int) -> bool:
    verb, following, third = (message.norm(index + step, sentence) for step in range(3))
    if not verb or following in words.SUBJECT_PRONOUNS - {"it", "there"}:
        return False
    if index > start:
        return verb in words.VERBS or (verb not in _NOT_A_VERB and verb.isalpha())
    has_object = following in words.DETERMINERS or following in words.OBJECT_PRONOUNS
    opens_sentence = all(
        message.tokens[n].norm in _FILLERS for n in range(max(sentence.first, start - 3), start)
    )
    if verb not in words.VERBS:
        plain = verb.isalpha() and not verb.endswith(("ed", "ing", "ly", "s")) and verb not in _NOT_A_VERB
        return plain and opens_sentence and has_object and not _has_predicate(message, sentence, index + 2)
    if not opens_sentence and not _follows_lead_in(message, sentence, start):
        return False
    if has_object:
        return verb not in ("do", "have") or third not in words.AUXILIARIES
    if following in ("of", ":", ",") or following in words.AUXILIARIES or following in ("not", "failed"):
        return False
    # In "Order shipped yesterday" the second word is the verb. In "Delete unused files" it is not.
    if (following.endswith("ed") or following in IRREGULAR_PAST) and (
        third in words.FUNCTION_WORDS or not third.isalpha() or third.endswith("day")
    ):
        return verb in ("get", "stay", "be")
    if not following or following[0] in ".!":
        return verb in ("stop", "wait", "leave", "go", "hurry", "explain", "reply", "respond", "listen")
    return (
        following in words.PREPOSITIONS
        or following == PROTECTED
        or not _has_predicate(message, sentence, index + 2)
    )


def _follows_lead_in(message: Message, sentence: Sentence, start: int) -> bool:
    """After "If it rains," or "Sam," a verb opens the main clause. After "We cook," it goes on a list."""
    first = message.norm(sentence.first, sentence)
    before = {message.norm(start - 1, sentence), message.norm(start - 2, sentence)}
    short = start - sentence.first <= 4 and first not in words.SUBJECT_PRONOUNS
    return (
        short
        or first in words.SUBORDINATORS | words.PREPOSITIONS
        or not before.isdisjoint({";", "-", "so", "but"})
    )


def _has_predicate(message: Message, sentence: Sentence, index: int) -> bool:
    """Whether "is", "has" or the like comes so soon that the first word was a subject."""
    for step in range(3):
        word = message.norm(index + step, sentence)
        if word in words.AUXILIARIES:
            return True
        if word in words.FUNCTION_WORDS or word in _CLAUSE_BREAKS:
            return False
    return False
