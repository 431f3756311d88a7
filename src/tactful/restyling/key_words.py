"""Tells the words that carry a message's intent from those that only hold it together."""

from tactful.english import words
from tactful.english.clauses import WITHIN_A_NAME
from tactful.english.terse import SMALL_WORDS
from tactful.rewriting.editing.source import Source


def is_key(source: Source, index: int) -> bool:
    token = source.tokens[index]
    if not token.is_word:
        return token.kind not in ("punctuation", "emoji")
    return is_fixed(source, index) or (token.norm not in SMALL_WORDS and not words.is_negation(token.norm))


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
    return not opens and token.norm in SMALL_WORDS and token.norm not in words.PLEASES


def is_shouted(source: Source, index: int) -> bool:
    """Capitals on a word and on its neighbours, one of them a small word, mark no acronym."""
    near = [token for token in source.tokens[max(0, index - 2) : index + 3] if token.is_word]
    return all(t.text.isupper() for t in near) and len(near) > 1 and any(t.norm in SMALL_WORDS for t in near)


def is_within_name(source: Source, index: int) -> bool:
    """As "of" is in "Bank of America", and "the" in "Lord of the Rings"."""
    if source.tokens[index].norm not in WITHIN_A_NAME or not 0 < index < len(source.tokens) - 1:
        return False
    before = index - 1 - (index > 1 and source.tokens[index - 1].norm == "of")
    after = index + 1 + (index + 2 < len(source.tokens) and source.tokens[index + 1].norm == "the")
    return source.is_name(before) and source.is_name(after)
