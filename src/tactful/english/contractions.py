"""Contractions and short forms, and what they stand for."""

import re

from tactful.english.words import is_negation, word_set

SURE_ENDINGS = {"m": "am", "re": "are", "ve": "have", "ll": "will"}
ENDINGS = SURE_ENDINGS | {"d": "would", "s": "is"}  # These two may also be "had" and "has".
CONTRACTED = {full: ending for ending, full in ENDINGS.items()}
IRREGULAR_NEGATIVES = {"can't": "cannot", "won't": "will not", "shan't": "shall not"}
TAKE_S = word_set("it that there here what who where how he she")
CAN_CONTRACT = {
    "am": "i", "are": "you we they", "is": "it that there he she", "have": "i you we they",
    "will": "i you we they he she it", "would": "i you we they he she",
}  # fmt: skip
SHORT_FORMS = {
    "y": "why",
    "r": "are",
    "b4": "before",
    "w/o": "without",
    "im": "i am",
    "ive": "i have",
    "whats": "what is",
    "thats": "that is",
    "cannot": "can not",
}
NEGATED_STEMS = {"ca": "can", "wo": "will", "sha": "shall"}


def spelled_out(norm: str) -> list[str]:
    if norm in SHORT_FORMS:
        return SHORT_FORMS[norm].split()
    if is_negation(norm) and (verb := re.fullmatch("(.+)n'?t", norm)):
        return [NEGATED_STEMS.get(verb[1], verb[1]), "not"]
    word, _, ending = norm.rpartition("'")
    return [word, ENDINGS[ending]] if word and ending in ENDINGS else [norm]
