"""The supplement's eleven groups of features. Each is a function of one parsed sentence."""

import re
import statistics
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from tactful.english import TABLES
from tactful.errors import TactfulError, require
from tactful.measure.formality_features.parsing import EXTRA, ParsedMessage, ParsedSentence, ParsedToken
from tactful.measure.formality_features.phrases import project
from tactful.measure.formality_features.vectors import WordVectors

Features = dict[str, float]

_CLITICS = frozenset({"n't", "'s", "'m", "'d", "'ll", "'re", "'ve"})
_BE = frozenset({"be", "am", "is", "are", "was", "were", "been", "being", "'m", "'re"})
_FIRST_PERSON = frozenset({"i", "me", "my", "mine", "myself", "we", "us", "our", "ours", "ourselves"})
_THIRD_PERSON = frozenset(
    {"he", "him", "his", "himself", "she", "her", "hers", "herself", "it", "its", "itself"}
    | {"they", "them", "their", "theirs", "themselves"}
)
_NEUTRAL_SCORE = 0.5  # The middle of Pavlick and Nenkova's scale.
_TEXTBLOB_LOCK = threading.Lock()


@dataclass(frozen=True)
class WordKnowledge:
    """What the features know of words besides the sentence. Without a part, its features are left out."""

    lexicon: Mapping[str, float] | None = None  # Lower-case words, from 0 (casual) to 1 (formal).
    vectors: WordVectors | None = None


def _casing(sentence: ParsedSentence, _: WordKnowledge) -> Features:
    words = [word.text for word in sentence.words]
    # "Capitalized" can be read in two ways, so both are counted.
    return {
        "capitalised words": sum(word[0].isupper() for word in words if word != "I"),
        "words in capitals": sum(word.isupper() for word in words if word != "I"),
        "all lower case": sentence.text.islower(),
        "first word capitalised": bool(words) and words[0][0].isupper(),
    }


def _punctuation(sentence: ParsedSentence, _: WordKnowledge) -> Features:
    return {mark: sentence.text.count(mark) for mark in ("!", "...", "?")}


def _constituency(sentence: ParsedSentence, _: WordKnowledge) -> Features:
    tree = project(sentence.tokens)
    return {"depth": tree.depth / sentence.length} | _per_word(tree.productions(), sentence)


def _dependency(sentence: ParsedSentence, _: WordKnowledge) -> Features:
    features: Features = {}
    for index, token in enumerate(sentence.tokens):
        governor = "gov=ROOT" if token.head == index else f"gov={sentence.tokens[token.head].tag}"
        kind, dependent = f"typ={token.relation}", f"dep={token.tag}"
        tuples = [(governor, kind, dependent), (governor, kind), (kind, dependent), (governor, dependent)]
        features |= dict.fromkeys(map(" ".join, tuples), 1.0)
    return features


def _entity(sentence: ParsedSentence, _: WordKnowledge) -> Features:
    people = [len(entity.text) for entity in sentence.entities if entity.kind == "PERSON"]
    return {entity.kind: 1.0 for entity in sentence.entities} | {"person length": _mean(people)}


def _lexical(sentence: ParsedSentence, knowledge: WordKnowledge) -> Features:
    zipf_frequency = require("wordfreq", EXTRA).zipf_frequency
    words = sentence.words
    # With only stop words, 0 would claim that the sentence has the rarest words of all.
    content = [word for word in words if not word.is_stop] or words
    features = {
        "words": len(words),
        "word length": _mean([len(word.text) for word in words]),
        "log frequency": _mean([zipf_frequency(word.text, "en") for word in content]),
        "contractions": sum(w.text.lower() in _CLITICS and w.tag != "POS" for w in words) / sentence.length,
    }
    if lexicon := knowledge.lexicon:
        scores = [lexicon[lower] for word in words if (lower := word.text.lower()) in lexicon]
        features["formality score"] = _mean(scores or [_NEUTRAL_SCORE])
    return features


def _ngram(sentence: ParsedSentence, _: WordKnowledge) -> Features:
    tokens = [token.text.lower() for token in sentence.tokens]
    return {" ".join(tokens[at : at + n]): 1.0 for n in (1, 2, 3) for at in range(len(tokens) - n + 1)}


def _part_of_speech(sentence: ParsedSentence, _: WordKnowledge) -> Features:
    return _per_word((token.tag for token in sentence.tokens), sentence)


def _readability(sentence: ParsedSentence, _: WordKnowledge) -> Features:
    syllables = sum(count_syllables(word.text) for word in sentence.words)
    grade = 0.39 * sentence.length + 11.8 * max(syllables / sentence.length, 1) - 15.59
    return {"words": len(sentence.words), "characters": len(sentence.text), "Flesch-Kincaid grade": grade}


def _subjectivity(sentence: ParsedSentence, _: WordKnowledge) -> Features:
    with _TEXTBLOB_LOCK:  # Its word list is loaded on first use, and visible when half loaded.
        polarity, subjectivity = require("textblob.en", EXTRA).sentiment(sentence.text)
    words = [word.text.lower() for word in sentence.words if word.text != "US" and word.text != "IT"]
    counts = {
        "passives": _count_passives(sentence.tokens),
        "hedges": len(_hedges().findall(" ".join(words))),
        "first person": sum(word in _FIRST_PERSON for word in words),
        "third person": sum(word in _THIRD_PERSON for word in words),
    }
    sentiment = {"subjectivity": subjectivity, "positive": polarity > 0, "negative": polarity < 0}
    return {name: count / sentence.length for name, count in counts.items()} | sentiment


def _word2vec(sentence: ParsedSentence, knowledge: WordKnowledge) -> Features:
    if knowledge.vectors is None:
        return {}
    average = knowledge.vectors.average(token.text for token in sentence.tokens)
    return {f"{dimension:03}": value for dimension, value in enumerate(average.tolist())}


_GROUPS: dict[str, Callable[[ParsedSentence, WordKnowledge], Features]] = {
    "casing": _casing,
    "punctuation": _punctuation,
    "constituency": _constituency,
    "dependency": _dependency,
    "entity": _entity,
    "lexical": _lexical,
    "ngram": _ngram,
    "part-of-speech": _part_of_speech,
    "readability": _readability,
    "subjectivity": _subjectivity,
    "word2vec": _word2vec,
}
GROUPS = tuple(_GROUPS)


def checked_groups(groups: Sequence[str]) -> tuple[str, ...]:
    if not groups or any(group not in GROUPS for group in groups):
        raise TactfulError(f"Cannot use the groups {groups!r}. Give a list from: {', '.join(GROUPS)}.")
    return tuple(group for group in GROUPS if group in groups)


def describe(message: ParsedMessage, groups: Sequence[str], knowledge: WordKnowledge) -> Features:
    """A message's features, named "group:feature": the mean over its sentences, weighted by their length."""
    total = sum(sentence.length for sentence in message.sentences)
    features: Features = {}
    for sentence in message.sentences:
        share = sentence.length / total
        for group in groups:
            for feature, value in _GROUPS[group](sentence, knowledge).items():
                name = f"{group}:{feature}"
                features[name] = features.get(name, 0.0) + share * value
    return features


def group_of(name: str) -> str:
    return name.partition(":")[0]


def count_syllables(word: str) -> int:
    """Runs of vowels, less a silent ending. An estimate: English spelling allows no more."""
    word = word.lower()
    if word in _CLITICS:
        return 0
    silent = re.search(r"(?:[^aeiouyl]|[aeiouy]l)e$|[^aeiouytd]ed$|(?:[^aeiouyscxzghl]|[aeiouy]l)es$", word)
    return max(1, len(re.findall("[aeiouy]+", word)) - bool(silent))


def _count_passives(tokens: Sequence[ParsedToken]) -> int:
    """A form of "be", then a past participle. Adverbs may come between, as in "was not sent"."""
    count, after_be = 0, False
    for token in tokens:
        count += after_be and token.tag == "VBN"
        word = token.text.lower()
        is_be = word in _BE or (word == "'s" and token.relation == "auxpass")
        after_be = is_be or (after_be and token.tag == "RB")
    return count


@cache
def _hedges() -> re.Pattern[str]:
    hedges = (TABLES / "hedges.txt").read_text(encoding="utf-8").splitlines()
    return re.compile(rf"(?<!\S)(?:{'|'.join(hedges)})(?!\S)")


def _per_word(names: Iterable[str], sentence: ParsedSentence) -> Features:
    return {name: count / sentence.length for name, count in Counter(names).items()}


def _mean(values: Sequence[float]) -> float:
    return statistics.fmean(values) if values else 0.0
