"""Learns a domain from a shop's replies: ten buckets, the TF-IDF ratio between their ends, and curation."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from tactful.bots.domain import Domain, Phrase, Place
from tactful.bots.domain_files import LONGEST_TERM
from tactful.bots.personal_words import is_product, personal_tokens
from tactful.bots.stock_phrases import (
    Edge,
    courtesy_words,
    edges_of,
    has_name,
    is_lead_in,
    kind_of,
    known_use,
    words_of,
)
from tactful.bots.style_markers import BUCKETS, Gram, tfidf_ratios
from tactful.bots.turns import TURNS, Context, turns_of
from tactful.english.nouns import THINGS_JUST_NAMED
from tactful.english.words import is_negation
from tactful.errors import TactfulError
from tactful.measure.analysis import Analysis
from tactful.rewriting.editing.source import Source
from tactful.strategies.catalogue import strategies_with

FEWEST_REPLIES = 50
_LEAST_SPREAD = 0.35  # Between the top bucket and the bottom one.
_POLITE_BUCKETS, _BLUNT_BUCKETS = 4, 4
_LEAST_RATIO = 1.2
_LEAST_SHARE, _LEAST_SHARE_OF_FACTS = 1 / 5000, 0.02
_MOST_OF_A_KIND, _MOST_TERMS = 8, 20_000
_PLAIN_USES_PER_PERSONAL = 10
# A phrase of no known kind must be courteous by itself, and keep to one kind of turn.
_COURTEOUS, _USUAL, _LEAST_USES_OF_UNKNOWN = 0.7, 0.8, 5


@dataclass(frozen=True, slots=True)
class Observation:
    """What fitting needs of one reply."""

    politeness: float
    words: tuple[str, ...]
    edges: tuple[Edge, ...]
    turns: frozenset[str]
    terms: tuple[str, ...]
    personal: frozenset[str]  # Words that may name a person or an address.


def observe(text: str) -> Observation:
    source = Source(Analysis.of(text))
    words = tuple(sys.intern(token.norm) for token in source.tokens if token.is_word)
    private = personal_tokens(source)
    personal = frozenset(w for n in private for w in words_of(source.tokens[n].text)) - courtesy_words()
    edges = tuple(edge for edge in edges_of(source) if personal.isdisjoint(edge.words))
    # The kind of turn is that of the reply without its closing phrase, which is often a question.
    closes = any(edge.place == "end" and kind_of(edge.text, "end") for edge in edges)
    body = Source(Analysis.of(text[: source.message.sentences[-1].start])) if closes else source
    turns = turns_of(body, Context())
    return Observation(
        source.analysis.politeness, words, edges, turns, tuple(_terms(source, private)), personal
    )


def fit_domain(seen: Iterable[Observation], keep: Sequence[str]) -> tuple[Domain, list[dict[str, float]]]:
    """The domain, and the size and mean politeness of each bucket. Give each distinct reply once."""
    replies = sorted((reply for reply in seen if reply.words), key=lambda r: (r.politeness, r.words))
    if len(replies) < FEWEST_REPLIES:
        raise TactfulError(
            f"There {'is' if len(replies) == 1 else 'are'} only {len(replies)} different "
            f"{'reply' if len(replies) == 1 else 'replies'}: too few to learn a domain from. "
            f"Give at least {FEWEST_REPLIES}, and thousands if you can."
        )
    means = [fmean(reply.politeness for reply in bucket) for bucket in _buckets(replies)]
    phrases = _phrases(replies, keep) if means[-1] - means[0] >= _LEAST_SPREAD else []
    if not phrases:
        raise TactfulError(
            f"The replies are too much alike in tone (from {means[0]:.2f} to {means[-1]:.2f}): no polite "
            "phrase sets some apart from the rest. Give a mix of your most courteous replies and plain ones."
        )
    buckets = [
        {"replies": len(bucket), "politeness": round(mean, 2)}
        for bucket, mean in zip(_buckets(replies), means, strict=True)
    ]
    return Domain(tuple(phrases), _common_terms(replies, phrases), tuple(dict.fromkeys(keep))), buckets


def _buckets(replies: Sequence[Observation]) -> list[Sequence[Observation]]:
    """Equal in size, so that a shop is measured against itself."""
    count = len(replies)
    return [replies[n * count // BUCKETS : (n + 1) * count // BUCKETS] for n in range(BUCKETS)]


def _ratios(replies: Sequence[Observation]) -> dict[Gram, float]:
    def grams(buckets: Sequence[Sequence[Observation]]) -> list[list[Gram]]:
        return [
            [*((word,) for word in reply.words), *((edge.place, *edge.words) for edge in reply.edges)]
            for bucket in buckets
            for reply in bucket
        ]

    buckets = _buckets(replies)
    return tfidf_ratios(grams(buckets[-_POLITE_BUCKETS:]), grams(buckets[:_BLUNT_BUCKETS]))


def _phrases(replies: Sequence[Observation], keep: Sequence[str]) -> list[Phrase]:
    # Bad news scores low however it is put, and a farewell high, so each kind is also ranked among itself.
    groups = [[reply for reply in replies if turn in reply.turns] for turn in TURNS]
    # A closing phrase lifts a reply so far that it would hide what a brief opening does.
    groups += [[r for r in group if all(edge.place == "start" for edge in r.edges)] for group in groups]
    rankings = [_ratios(group) for group in (replies, *groups)]
    in_bodies = Counter(w for r in replies for w in set(r.words).difference(*(e.words for e in r.edges)))
    uses: dict[tuple[Place, Gram], list[tuple[Edge, Observation]]] = defaultdict(list)
    for reply in replies:
        for edge in reply.edges:
            uses[edge.place, edge.words].append((edge, reply))
    personal = frozenset[str]().union(*(reply.personal for reply in replies))
    own, after_facts, phrases = Domain(keep=tuple(keep)), _usual_with_facts(replies), []
    for (place, words), found in uses.items():
        ratio = max(ratios.get((place, *words), 0.0) for ratios in rankings)
        if ratio >= _LEAST_RATIO and len(found) >= len(replies) * _LEAST_SHARE:
            text = _spelling([edge.text for edge, _ in found], place)
            turns = known_use(text, place)
            turns = _usual_turns(text, [reply for _, reply in found]) if turns is None else turns
            if kind_of(text, place) not in after_facts:
                turns = tuple(turn for turn in turns if turn != "answer")
            # In "Thanks for choosing Economy Light" the name is a product's: the replies talk about it.
            names = [word for word in words if word not in courtesy_words()] if has_name(text, place) else []
            is_ware = names and all(in_bodies[word] > len(found) / 2 for word in names)
            if turns and not is_ware and personal.isdisjoint(names) and not own.terms_in(text):
                phrases.append(Phrase(text, place, turns, len(found), round(ratio, 1)))
    phrases.sort(key=lambda phrase: (-phrase.count, phrase.text))
    taken: Counter[object] = Counter()
    kept = []
    for phrase in phrases:
        kind = (phrase.place, kind_of(phrase.text, phrase.place), phrase.turns)
        taken[kind] += 1
        kept += [phrase] if taken[kind] <= _MOST_OF_A_KIND else []
    return kept


def _usual_with_facts(replies: Sequence[Observation]) -> set[str | None]:
    """The kinds of phrase that this shop puts around a plain fact. Any other would be padding there."""
    facts = [reply for reply in replies if "answer" in reply.turns]
    kinds = Counter(kind_of(edge.text, edge.place) for reply in facts for edge in reply.edges)
    return {kind for kind, count in kinds.items() if count >= _LEAST_SHARE_OF_FACTS * len(facts)} | {None}


def _spelling(written: Sequence[str], place: Place) -> str:
    """The usual way of writing a phrase, mended where a corpus is careless."""
    words = Counter(text[:-1] for text in written).most_common(1)[0][0]
    words = words.lower() if words.isupper() else words
    words = " ".join(w.capitalize() if w.partition("'")[0] == "i" else w for w in words.split())
    marks = Counter(text[-1] for text in written if text[-1] in (",.!?" if place == "start" else ".!?"))
    if words.lower().startswith(("let ", "please ", "just ")):  # "Let me know what you think" asks nothing.
        del marks["?"]
    mark = "?" if "?" in marks else max(marks, key=lambda mark: (marks[mark], mark), default=".")
    if place == "start" and is_lead_in(words):
        mark = ""
    elif mark == "," and kind_of(words, place) in ("assent", "willingness", "praise", "thanks"):
        mark = "!"  # "Of course, it costs $5" would mean "obviously".
    elif mark == "," and "apolog" in words.lower():
        mark = ", but"
    return words[0].upper() + words[1:] + mark


def _usual_turns(text: str, replies: Sequence[Observation]) -> tuple[str, ...]:
    words = words_of(text)
    leans_on_reply = not THINGS_JUST_NAMED.isdisjoint(words)
    if len(replies) < _LEAST_USES_OF_UNKNOWN or leans_on_reply or any(map(is_negation, words)):
        return ()
    if Analysis.of(text).politeness < _COURTEOUS:
        return ()
    counts = Counter(turn for reply in replies for turn in reply.turns)
    usual = [turn for turn, count in counts.items() if count >= _USUAL * len(replies)]
    return ("purchase",) if "purchase" in usual else tuple(usual)


def _terms(source: Source, private: set[int]) -> Iterator[str]:
    """The names of products, whole, and each common noun, and each adjective before a noun."""
    tokens, starts = source.tokens, {sentence.first for sentence in source.message.sentences}

    def in_name(index: int) -> bool:
        token = tokens[index]
        capital = token.is_word and token.text[0].isupper() and token.norm.partition("'")[0] != "i"
        return token.text == "&" or (capital and (index not in starts or source.is_name(index)))

    for is_name, group in groupby(range(len(tokens)), key=in_name):
        run = list(group)
        if is_name:
            name = " ".join(source.message.text[tokens[run[0]].start : tokens[run[-1]].end].split())
            is_public = private.isdisjoint(run) and is_product(source, run)
            if is_public and len(name) <= LONGEST_TERM and not courtesy_words().issuperset(words_of(name)):
                yield name
            continue
        for index in (n for n in run if n not in private):
            tag, word = source.tag(index), tokens[index].norm
            is_content = tag == "noun" or (tag == "adjective" and source.tag(index + 1) == "noun")
            if is_content and tokens[index].is_word and 1 < len(word) < 50 and word not in courtesy_words():
                yield sys.intern(word)


def _common_terms(replies: Sequence[Observation], phrases: Sequence[Phrase]) -> tuple[str, ...]:
    """What is used twice, but for courtesy and for rudeness, which a rewrite must be free to cut."""
    counts = Counter(term for reply in replies for term in reply.terms)
    styled = {word for phrase in phrases for word in words_of(phrase.text)}
    personal = Counter(word for reply in replies for word in reply.personal)

    def is_public(term: str) -> bool:
        # One customer in Oak Street does not make "oak" private, but one named Okafor does that name.
        most = counts[term] / _PLAIN_USES_PER_PERSONAL if term.islower() else 0
        return all(personal[word] <= most for word in words_of(term))

    common = (term for term, count in counts.most_common(_MOST_TERMS) if count > 1 and term not in styled)
    plain = (term for term in common if is_public(term) and (term.istitle() or not _is_marker(term)))
    return tuple(sorted(plain, key=lambda term: (term.casefold(), term)))


def _is_marker(term: str) -> bool:
    return not Analysis.of(term).strategies.isdisjoint(strategies_with("offensive"))
