"""Mends typos, but only where the word that was meant is beyond doubt. An unknown word may be a product."""

from collections.abc import Iterator
from string import ascii_lowercase

from tactful.english import words
from tactful.english.spelling import BRITISH, ONLY_PLURAL, PREFIX, RARE_WORDS, SUFFIX
from tactful.models.encoder import default_encoder
from tactful.restyling.habits import VOWELS, habits
from tactful.rewriting.editing.source import Change, Source

# Frequent slips that are too short, or too far from their word, for the rules below.
_KNOWN = dict(
    pair.replace("_", " ").split(":")
    for pair in (
        "teh:the hte:the adn:and amd:and nad:and yuo:you yoi:you hwo:how wht:what wnat:want wher:where "
        "whre:where wich:which wil:will hav:have ned:need nedd:need cn:can hw:how ths:this frm:from "
        "alot:a_lot noone:no_one thankyou:thank_you plese:please plse:please pleae:please thnx:thanks "
        "thnks:thanks smth:something sth:something ordr:order acount:account acct:account payed:paid "
        "untill:until wats:what's hows:how's wheres:where's whens:when's whos:who's hasnt:hasn't "
        "arent:aren't werent:weren't couldnt:couldn't wouldnt:wouldn't shouldnt:shouldn't whta:what "
        "waht:what nevermind:never_mind definately:definitely tommorow:tomorrow neccessary:necessary "
        "reciept:receipt wiht:with taht:that tihs:this hlep:help crad:card wehn:when knwo:know nede:need "
        "ahve:have lable:label shiping:shipping trak:track stok:stock wrk:work wrking:working mch:much "
        "nmbr:number mnth:month agn:again bkng:booking xfer:transfer rmv:remove pmt:payment pwd:password "
        "txn:transaction addr:address amt:amount "
    ).split()
)
_SHORTEST, _LONG, _LONGEST = 5, 7, 20


def spelling_changes(source: Source) -> Iterator[Change]:
    for index, token in enumerate(source.tokens):
        opens = index in source.view.openings and token.text.istitle() and not source.is_name(index)
        is_plain = token.is_word and (token.text.islower() or opens)
        if is_plain and (word := _KNOWN.get(token.norm) or mended(token.norm)):
            yield Change(index, index + 1, word.capitalize() if opens else word, "Mends the spelling")


def name_capitals(source: Source) -> Iterator[Change]:
    """The tagger takes any strange word for a name, so only well-known ones get a capital."""
    for index, token in enumerate(source.tokens):
        is_name = token.text.islower() and source.tag(index) == "name" and len(token.text) > 3
        if is_name and default_encoder().knows(token.text):
            yield Change(index, index + 1, token.text.capitalize(), "Adds a capital", exact=True)


def mended(word: str) -> str | None:
    if not (_SHORTEST <= len(word) <= _LONGEST and word.isascii() and word.isalpha()) or _is_word(word):
        return None
    if word in RARE_WORDS or BRITISH.search(word):
        return None
    common, knows = habits().common_words, default_encoder().knows
    meant = {each for each in _doublings(word) if len(each) > len(word) >= _LONG and knows(each)}
    meant = meant or {each for each in _likely_sources(word) if each in common}
    if len(meant) != 1 or words.is_negation(word) or not meant.isdisjoint(words.NEGATIONS):
        return None
    return meant.pop()


def singular(word: str) -> str:
    """The word itself, unless it is a regular plural that means the same without its ending."""
    if not word.endswith("s") or word in ONLY_PLURAL or word.endswith(("ss", "us", "is", "ics", "'s")):
        return word
    stems = [word[:-1], *[word[:-2]] * word.endswith(("sses", "xes", "ches", "shes"))]
    stems = [f"{word[:-3]}y", *stems] if word.endswith("ies") else stems[::-1]
    return next((stem for stem in stems if len(stem) > 2 and is_listed(stem)), word)


def is_listed(word: str) -> bool:
    return word in habits().common_words or word in words.VERBS or default_encoder().knows(word)


def _is_word(word: str) -> bool:
    """Listed, or built from a listed word."""
    stem = SUFFIX.sub("", word)
    # "Transfered" is built from "transfer", but "transferred" is listed.
    if (
        not is_listed(word)
        and stem != word
        and f"{stem}{stem[-1:]}{word[len(stem) :]}" in habits().common_words
    ):
        return False
    roots = {word, stem, f"{stem}e", word.removesuffix("s"), PREFIX.sub("", word), PREFIX.sub("", stem)}
    return any(len(root) > 3 and is_listed(root) for root in roots)


def _likely_sources(word: str) -> Iterator[str]:
    """The longer a word, the less likely that a near miss is a word in its own right."""
    yield from _doublings(word)
    for n in range(1, len(word)):
        start, letter, rest = word[:n], word[n], word[n + 1 :]
        if rest:
            yield start + rest[0] + letter + rest[1:]
        if len(word) >= _LONG - 1:
            yield from (start + missing + letter + rest for missing in ascii_lowercase)
        if len(word) > _LONG and rest:
            yield from (start + vowel + rest for vowel in VOWELS if letter in VOWELS)


def _doublings(word: str) -> Iterator[str]:
    for n in range(1, len(word)):
        yield word[:n] + word[n + 1 :] if word[n] == word[n - 1] else word[:n] + word[n] + word[n:]
