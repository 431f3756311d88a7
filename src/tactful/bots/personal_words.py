"""Finds the words of a reply that may name a person or an address, so that no domain holds them."""

from tactful.bots.stock_phrases import courtesy_words
from tactful.english import people
from tactful.rewriting.editing.source import Source

_LONGEST_NAME = 4


def personal_tokens(source: Source) -> set[int]:
    """It errs toward too many: a rewrite keeps a name whether or not a domain lists it."""
    found: set[int] = set()
    for index, token in enumerate(source.tokens):
        before = source.tokens[index - 1].norm if index else ""
        if before in people.BEFORE_A_PERSON or (before == "," and _ends_clause(source, index)):
            found.update(_name_at(source, index))
        elif before in people.BEFORE_AN_ADDRESS or (token.kind == "number" and _has_street(source, index)):
            found.update(range(index, source.sentence_of(index).stop))
        elif token.norm in people.STREETS | people.AFTER_A_FAMILY:
            found.update(_name_before(source, index))
    return found


def is_product(source: Source, run: list[int]) -> bool:
    """People take no article: "your Welcome Saver" and "Fern & Finch" are things, and "Dana" may not be."""
    tokens = source.tokens
    before = tokens[run[0] - 1].norm if run[0] else ""
    is_brand = before in ("by", "from") and any(tokens[n].text == "&" for n in run)
    return (is_brand or before in people.BEFORE_A_PRODUCT) and not tokens[run[-1]].norm.endswith("'s")


def _name_at(source: Source, first: int) -> range:
    """Capitalised words, or in lower case all that stands before the next mark."""
    tokens, stop = source.tokens, first
    while stop < min(len(tokens), first + _LONGEST_NAME) and _may_be_name(source, stop):
        stop += 1
    if stop == len(tokens) or not tokens[stop].is_word:
        return range(first, stop)
    return range(first, next((n for n in range(first + 1, stop) if tokens[n].text.islower()), stop))


def _name_before(source: Source, index: int) -> range:
    first = index
    while first and _may_be_name(source, first - 1) and source.tokens[first - 1].text[0].isupper():
        first -= 1
    is_label = source.tokens[index].text[0].isupper() and source.tokens[index].norm not in people.STREETS
    return range(0) if is_label else range(first, index)


def _ends_clause(source: Source, first: int) -> bool:
    """As in "You're welcome, Dana." A list's last item is mostly longer, or follows "and"."""
    name = _name_at(source, first)
    return 0 < len(name) <= 2 and (name.stop == len(source.tokens) or source.tokens[name.stop].is_terminal)


def _has_street(source: Source, number: int) -> bool:
    return any(token.norm in people.STREETS for token in source.tokens[number + 2 : number + 5])


def _may_be_name(source: Source, index: int) -> bool:
    token = source.tokens[index]
    return token.is_word and token.norm not in courtesy_words()
