"""Tells the words that carry a message's intent from those that only hold it together."""

from tactful.english import words
from tactful.english.words import word_set
from tactful.rewriting.editing.source import Source

SPEAKER = word_set("i i'm i've i'll i'd im ive we we're we've we'll we'd me us my our myself")
READER = word_set("you u you're you've you'll your ur")
HELPERS = word_set(
    "am is are was were be been being do does did has have had will would it's that's there's its"
)
POINTERS = word_set("a an the some any this that these those it there")
PREPOSITIONS = word_set("of in on at to for with about into")
FILLERS = word_set(
    "really very so quite just actually basically simply currently exactly also then well kindly"
)
# Verbs that say little beside the word that follows them.
LIGHT_VERBS = word_set(
    "want wants wanted wanna need needs needed try trying tried plan planning looking get gets getting got "
    "make made making find give going able"
)
PRAISE = word_set("good nice decent great")
_SMALL = words.FUNCTION_WORDS | SPEAKER | READER | HELPERS | POINTERS | FILLERS | LIGHT_VERBS


def is_key(source: Source, index: int) -> bool:
    token = source.tokens[index]
    if not token.is_word:
        return token.kind not in ("punctuation", "emoji")
    return is_fixed(source, index) or (token.norm not in _SMALL and not words.is_negation(token.norm))


def is_fixed(source: Source, index: int) -> bool:
    """A kept term, or a word that its capitals mark as part of a name: "the US", "plan A", "in May"."""
    tokens, token = source.tokens, source.tokens[index]
    if index in source.kept or not token.is_word:
        return index in source.kept or not token.is_punctuation
    if token.text.islower() or token.norm.partition("'")[0] == "i" or is_shouted(source, index):
        return False
    if any(part[1:] != part[1:].lower() for part in token.text.split("-")):
        return True
    opens = index in source.view.openings or tokens[index - 1].is_punctuation
    if len(token.text) == 1 and token.text != "A":  # A size, a seat or a grade.
        return True
    return not opens and token.norm in _SMALL and token.norm not in words.PLEASES


def is_shouted(source: Source, index: int) -> bool:
    """Capitals on a word and on its neighbours, one of them a small word, mark no acronym."""
    near = [token for token in source.tokens[max(0, index - 2) : index + 3] if token.is_word]
    return all(t.text.isupper() for t in near) and len(near) > 1 and any(t.norm in _SMALL for t in near)


def is_within_name(source: Source, index: int) -> bool:
    """As "of" is in "Bank of America", and "the" in "Lord of the Rings"."""
    if source.tokens[index].norm not in ("of", "the", "and") or not 0 < index < len(source.tokens) - 1:
        return False
    before = index - 1 - (index > 1 and source.tokens[index - 1].norm == "of")
    after = index + 1 + (index + 2 < len(source.tokens) and source.tokens[index + 1].norm == "the")
    return source.is_name(before) and source.is_name(after)
