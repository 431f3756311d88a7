"""Makes a direct question indirect: "Why did it fail?" to "Could you tell me why it failed?"."""

from dataclasses import dataclass

from tactful.english import words
from tactful.english.inflection import past, third_person
from tactful.english.nouns import AFTER_YOU, NOMINAL_TAGS, TYPED_SUBJECTS, YOU
from tactful.english.patterns import NOT_FOR_INFORMATION, WONDERING
from tactful.english.questions import ASKS_HOW_TO, INSTEAD_OF_MIGHT, OPENS_A_PHRASE, WHO_WHAT, WHO_WHAT_WHICH
from tactful.english.verbs import DO, NO_HOW_TO
from tactful.english.words import AND_OR, AND_OR_BUT, DEMONSTRATIVES
from tactful.rewriting.editing.clauses import is_run_on
from tactful.rewriting.editing.source import Change, Source
from tactful.strategies.commands import clause_starts
from tactful.text.sentences import Sentence
from tactful.text.tokens import PROTECTED

REASON = "Asks indirectly"
_PREDICATES = ("base", "gerund", "participle", "adjective", "adverb", "finite")
_LONGEST = 24
_SINCERE = 0.65
# "Why is it late?" may be a reproach, and is still better put indirectly.
_WORTH_REWORDING = {
    "why": 0.1,
    "how come": 0.1,
    "where": 0.35,
    "when": 0.45,
    "how much": 0.45,
    "how long": 0.45,
}
_LONGEST_UNMARKED = 10


@dataclass(frozen=True)
class Question:
    sentence: Sentence
    first: int
    reordering: tuple[Change, ...] | None  # What puts it in statement order, where that is certain.
    is_open: bool  # It starts with a question word.
    is_sincere: bool


def find_questions(source: Source) -> list[Question]:
    """Questions that seek information."""
    found = (_question(source, sentence) for sentence in source.message.sentences)
    return [question for question in found if question]


def _question(source: Source, sentence: Sentence) -> Question | None:
    is_marked = source.tokens[sentence.stop - 1].text == "?"
    if not (is_marked or _is_unmarked_question(source, sentence)) or source.resists_courtesy(sentence):
        return None
    first = next((n for n in clause_starts(source.message, sentence) if _opens_question(source, n)), None)
    if first is None or first - sentence.first > 4:
        return None
    norms = [token.norm for token in source.tokens[first : min(sentence.stop, first + 40)]]
    sincerity = source.act(sentence.first, "question")
    needed = _WORTH_REWORDING.get(norms[0].removesuffix("'s")) or _WORTH_REWORDING.get(" ".join(norms[:2]))
    if sincerity < (needed or _SINCERE) or words.is_negation(norms[0]):
        return None
    if NOT_FOR_INFORMATION.match(" ".join(norms)):
        return None
    is_open = norms[0] not in words.AUXILIARIES
    if not is_open and norms[1] in YOU:
        return None  # As often an offer or a check as a request for information.
    changes = (
        _statement_order(source, sentence, first, is_open) if _is_simple(source, sentence, first) else None
    )
    reordering = tuple(changes) if changes is not None and all(map(source.allows, changes)) else None
    if not is_marked:
        if not reordering:
            return None  # Only its word order shows that it asks.
        reordering += (Change(sentence.stop, sentence.stop, "?", REASON, after=True),)
    return Question(sentence, first, reordering, is_open, sincerity >= _SINCERE)


def _is_unmarked_question(source: Source, sentence: Sentence) -> bool:
    """A short line such as "where is my order". A second subject would show a second clause run on."""
    tokens = source.tokens[sentence.first : sentence.stop]
    if len(tokens) > _LONGEST_UNMARKED or tokens[0].norm.removesuffix("'s") not in words.QUESTION_WORDS:
        return False
    subjects = sum(token.norm.partition("'")[0] in TYPED_SUBJECTS for token in tokens)
    tops_text = sentence.stop < len(source.tokens) and not source.is_lower_case
    is_heading = sentence.listed or tops_text or source.gap(sentence.stop).strip()
    return tokens[-1].kind in ("word", "number") and subjects < 2 and not is_heading


def _end(source: Source, sentence: Sentence) -> int:
    return sentence.stop - source.tokens[sentence.stop - 1].is_terminal


def lead_ins(source: Source, question: Question) -> dict[str, float]:
    """Words that can introduce the question, each with its cost."""
    norms = {source.tokens[n].norm for n in question.sentence.indices}
    if not question.is_open:
        link = "whether" if "or" in norms else "if"
        if "not" in norms:
            return {}
        return {f"could you tell me {link}": 0.38, f"could you please let me know {link}": 0.4}
    leads = {"could you tell me": 0.14, "could you please tell me": 0.17, "can you tell me": 0.16}
    if source.tokens[question.first].norm == "why":
        leads |= {"could you explain": 0.13, "could you please explain": 0.16, "may I ask": 0.2}
    return leads


def direct_questions(source: Source) -> list[Change]:
    """The other way: "I was wondering if I could leave" to "Could I leave?"."""
    changes = []
    for first, stop in source.view.matches(WONDERING):
        sentence, (subject, verb) = source.sentence_of(first), source.tokens[stop - 2 : stop]
        last = sentence.stop - 1
        helper = INSTEAD_OF_MIGHT.get(subject.norm) if verb.norm == "might" else verb.text
        if (
            helper
            and source.tokens[last].is_terminal
            and last - stop <= _LONGEST // 2
            and _is_simple(source, sentence, stop - 1)
        ):
            pair = [
                Change(first, stop, f"{helper} {subject.text}", "Asks directly"),
                Change(last, last + 1, "?", "Asks directly"),
            ]
            changes += pair if all(map(source.allows, pair)) else []
    return changes


def _opens_question(source: Source, index: int) -> bool:
    word = source.tokens[index].norm
    return word.removesuffix("'s") in words.QUESTION_WORDS or word in words.AUXILIARIES


def _is_simple(source: Source, sentence: Sentence, first: int) -> bool:
    """One question in one clause. A second inverted clause would be left as it was."""
    norms = [source.tokens[n].norm for n in range(first, _end(source, sentence))[: _LONGEST + 1]]
    if not 2 <= len(norms) <= _LONGEST or set(norms) & (
        words.PLEASES | {",", ";", ":", "-", "--", "?", "...", "("}
    ):
        return False
    if any(is_run_on(source, n) for n in range(first + 2, first + len(norms))):
        return False
    joints = [n for n, word in enumerate(norms) if word in AND_OR_BUT]
    after = [first + n + step for n in joints for step in (1, 2) if first + n + step < sentence.stop]
    return not any(
        _opens_question(source, n) or source.tag(n) in ("base", "finite", "pronoun") for n in after
    )


def _statement_order(source: Source, sentence: Sentence, first: int, is_open: bool) -> list[Change] | None:
    tokens, end = source.tokens, _end(source, sentence)
    word, following = tokens[first].norm, tokens[first + 1].norm
    if (word, following) == ("how", "come"):
        return [Change(first, first + 2, "why", REASON)] if end - first > 3 else None
    if word == "why" and following in words.SUBJECT_PRONOUNS and end - first > 3:
        return []  # A learner's "Why you changed it?" is in that order already.
    auxiliary = _auxiliary(source, first, end) if is_open else first
    if auxiliary is None:
        asks_for_subject = word in WHO_WHAT and source.tag(first + 1) == "finite"
        return [] if asks_for_subject else None
    contracted = auxiliary == first and is_open
    helper = "is" if contracted else tokens[auxiliary].text.lower()
    subject = auxiliary + 1
    if word.removesuffix("'s") in WHO_WHAT_WHICH and helper not in DO and _is_predicate(source, subject, end):
        return []
    after = _subject_end(source, subject, end)
    if after is None:
        return None
    lifted = (
        Change(first, first + 1, word[:-2], REASON) if contracted else Change(auxiliary, subject, "", REASON)
    )
    verb = after
    while verb < end - 1 and source.tag(verb) == "adverb":
        verb += 1
    if helper in DO:
        return _without_do(source, first, helper, lifted, after, verb) if verb < end else None
    if contracted or tokens[auxiliary].norm.removesuffix("n't") in words.BE:
        after = _end_of_subject_of_be(
            source, word, after, end, is_open, tokens[subject].norm in words.SUBJECT_PRONOUNS
        )
        if after is None or (contracted and after < end and source.tag(after) == "participle"):
            return None
    elif verb >= end or source.tag(verb) not in ("base", "participle", "finite"):
        return None
    return [lifted, Change(after, after, helper, REASON, after=True)]


def _auxiliary(source: Source, first: int, end: int) -> int | None:
    """The inverted verb after "why", "how long" or "which blue card"."""
    word = source.tokens[first].norm
    if word.endswith("'s"):
        return first
    for index in range(first + 1, min(first + 6, end)):
        if source.tokens[index].norm in words.AUXILIARIES:
            return index
        part_of_phrase = (
            source.tag(index) in (*NOMINAL_TAGS, "adjective", "adverb") or source.tokens[index].norm == "of"
        )
        if word not in OPENS_A_PHRASE or not part_of_phrase:
            break
    return None


def _is_predicate(source: Source, index: int, end: int) -> bool:
    """In "What is wrong?" and "Who is coming?" the question word is the subject."""
    if source.tokens[index].norm == "there":
        return False
    modifies_noun = (
        source.tag(index) != "gerund" and index + 1 < end and source.tag(index + 1) in NOMINAL_TAGS
    )
    return source.tag(index) in (*_PREDICATES, "preposition") and not modifies_noun


def _subject_end(source: Source, index: int, end: int) -> int | None:
    tokens, start = source.tokens, index
    if index >= end:
        return None
    if tokens[index].norm in words.SUBJECT_PRONOUNS:
        return None if tokens[index + 1].norm in AFTER_YOU else index + 1
    stop = None
    while index < end:
        tag, word = source.tag(index), tokens[index].norm
        if tag in NOMINAL_TAGS or word == PROTECTED or tokens[index].kind == "number" or word.endswith("'s"):
            stop = index + 1
        elif word == "of" and stop == index:
            stop = None
        elif (
            stop is not None
            or (tag not in ("determiner", "adjective", "participle") and index > start)
            or tag in ("base", "adverb", "preposition")
        ):
            break
        index += 1
    stands_alone = tokens[start].norm in DEMONSTRATIVES and (stop is None or stop > start + 2)
    if stands_alone:
        return start + 1 if stop is None else None
    return stop


def _end_of_subject_of_be(
    source: Source, word: str, after: int, end: int, is_open: bool, is_pronoun: bool
) -> int | None:
    if after == end:
        return after if is_open and word != "why" else None
    if source.tag(after) in ("base", "finite"):
        return None
    if source.tokens[after - 1].norm == "there" and source.tag(after) == "noun":
        return None  # A slip for "their".
    if is_pronoun or source.tag(after) == "gerund":
        return after
    if source.tag(after) in ("participle", "adjective", "adverb", "determiner"):
        # In "What is the fee charged for this?" the subject goes on.
        return None if word.removesuffix("'s") in WHO_WHAT else after
    rest = {source.tag(n) for n in range(after, end)}
    if source.tag(after) != "preposition" or rest & {*_PREDICATES, "wh", "modal", "to"} - {"adverb"}:
        return None
    if source.tag(after + 1) == "preposition":
        return after if is_open else None  # "What was the fee for on Monday?"
    if source.tag(end - 1) == "preposition":
        return end - 1 if is_open and after == end - 1 else None  # "Where is it from?"
    if word == "why":
        # With a second phrase there is no telling where the subject ends.
        later = range(after + 1, end)
        return (
            None
            if any(source.tag(n) == "preposition" or source.tokens[n].norm == "not" for n in later)
            else after
        )
    # "What is the fee for transfers?": the verb goes last, if that is not far.
    return end if is_open and end - after <= 4 and "adverb" not in rest else None


def _without_do(
    source: Source, first: int, helper: str, lifted: Change, after: int, verb: int
) -> list[Change] | None:
    tokens = source.tokens
    word = tokens[verb].norm
    if tokens[after].norm == "not":
        return [lifted, Change(after, after, helper, REASON, after=True)]
    if source.tag(verb) not in ("base", "finite") or not tokens[verb].text.islower():
        return None
    if helper == "do":
        asks_how_to = tokens[lifted.stop].norm == "i" and verb == after and word not in NO_HOW_TO
        if asks_how_to and tokens[first].norm in ASKS_HOW_TO and lifted.first == first + 1:
            return [Change(lifted.first, after, "to", REASON)]
        return [lifted]
    if any(tokens[n].norm in AND_OR for n in range(verb, source.sentence_of(verb).stop)):
        return None  # A second verb would need its ending too.
    inflected = past(word) if helper == "did" else third_person(word)
    return [lifted, Change(verb, verb + 1, inflected, REASON)] if inflected else None
