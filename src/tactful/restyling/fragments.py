"""Makes whole sentences of the fragments that people type to bots: "order status", "card not working"."""

import random
from collections.abc import Iterator

from tactful.english import words
from tactful.english.clauses import AFTER_A_TOPIC, AFTER_AN_OBJECT, BEFORE_AN_AIM
from tactful.english.nouns import (
    BEFORE_A_KNOWN_THING,
    BEFORE_AN_OWN_THING,
    FACT_NOUNS,
    MASS_NOUNS,
    NAMES_A_FACT,
    NO_TOPIC,
    OWNED_NOUNS,
    PLURAL_TOPICS,
)
from tactful.english.questions import HOW_WHERE, HOW_WHERE_WHEN, WHERE_WHAT
from tactful.english.verbs import (
    BEFORE_A_STATE,
    OFTEN_PASSIVE,
    STATES_OF_THINGS,
    TAKES_A_NEW_THING,
    TAKES_NO_ARTICLE,
    TYPED_AFTER_NOT,
    TYPED_WITHOUT_I,
    TYPED_WITHOUT_I_AM,
)
from tactful.english.words import AND_OR, ARTICLES
from tactful.restyling.habits import habits
from tactful.restyling.spelling import singular
from tactful.rewriting.editing.source import Change, Source
from tactful.text.sentences import Sentence

_REASON = "Completes the sentence"
_NOMINAL = ("noun", "name", "acronym", "adjective")
_VERBAL = frozenset(("base", "finite", "modal", "wh"))
_ASKS_FOR = ("could you tell me", "could you please tell me", "I would like to know")
_ASKS_ABOUT = ("could you tell me about", "I would like to ask about", "I have a question about")
_LONGEST = 12
_RUDE = -0.6


def completions(source: Source, chance: random.Random) -> Iterator[Change]:
    for sentence in source.message.sentences:
        stop = sentence.stop - source.tokens[sentence.stop - 1].is_terminal
        stop -= stop > sentence.first and source.tokens[stop - 1].norm in words.PLEASES
        stop -= stop > sentence.first and source.tokens[stop - 1].text == ","
        body = range(sentence.first, stop)
        if not body or len(body) > _LONGEST or sentence.listed or source.is_hostile(sentence):
            continue
        topic = list(_topic(source, sentence, body, chance)) if len(source.message.sentences) == 1 else []
        changes = topic or [*_subject_and_verb(source, sentence, body), *_articles(source, body)]
        if all(map(source.allows, changes)):
            yield from changes


def _topic(source: Source, sentence: Sentence, body: range, chance: random.Random) -> Iterator[Change]:
    """A bare noun phrase names what its writer wants to hear about."""
    norms, tags = [source.tokens[n].norm for n in body], [source.tag(n) for n in body]
    end = next((n for n, word in enumerate(norms[1:-1], 1) if word in AFTER_A_TOPIC), len(norms))
    head, is_fact = norms[end - 1], norms[end - 1] in FACT_NOUNS
    if is_fact and norms[0] in OWNED_NOUNS | NAMES_A_FACT:  # The tagger takes "order status" for a command.
        tags[0] = "noun"
    is_phrase = all(tag in ("noun", "acronym", "name") for tag in tags[:end]) and (
        is_fact or tags[end - 1] != "name"
    )
    has_tail = end < len(norms)
    if not is_phrase or end > 4 or (has_tail and not (is_fact and _VERBAL.isdisjoint(tags[end:]))):
        return
    is_known = is_fact or head in OWNED_NOUNS or singular(head) in habits().common_words or len(norms) > 1
    is_foreign = any(
        word in NO_TOPIC | TYPED_WITHOUT_I or word in words.FUNCTION_WORDS for word in norms[:end]
    )
    if is_foreign or not is_known or source.analysis.politeness < _RUDE:
        return
    is_wanted = any(source.tokens[n].norm in words.PLEASES for n in range(body.stop, sentence.stop))
    if is_wanted and not is_fact:  # "Window seat, please" is an order, and no question.
        return
    leads = _ASKS_FOR if is_fact else _ASKS_ABOUT
    takes_article = is_fact or (_is_counted(head) and tags[end - 1] == "noun")
    lead = chance.choice(leads)
    yield Change(body.start, body.start, f"{lead} the" if takes_article else lead, _REASON, exact=True)
    for index in body[1:end]:
        if (
            source.tokens[index].text.istitle()
            and singular(source.tokens[index].norm) in habits().common_words
        ):
            yield Change(index, index + 1, source.tokens[index].norm, _REASON)
    if has_tail and norms[end] == "of" and set(tags[end + 1 :]) == {"noun"} and _is_counted(norms[-1]):
        yield Change(body.start + end + 1, body.start + end + 1, "the", _REASON)
    mark = "." if lead[0] == "I" else "?"
    yield Change(body.stop, sentence.stop, mark, _REASON, after=body.stop == sentence.stop)


def _is_counted(noun: str) -> bool:
    """Whether it is a singular that needs an article."""
    return not noun.endswith("ing") and singular(noun) == noun and noun not in MASS_NOUNS | NO_TOPIC


def _subject_and_verb(source: Source, sentence: Sentence, body: range) -> Iterator[Change]:
    first = body.start
    word, following = (source.message.norm(first + step, sentence) for step in (0, 1))
    asks = "?" in source.tokens[sentence.stop - 1].text
    if len(body) < 2 or (word, following) == ("how", "come"):
        return
    if word in TYPED_WITHOUT_I and not asks and following not in words.SUBJECT_PRONOUNS | AND_OR:
        yield Change(first, first, "I", _REASON, exact=True)
    elif (word in TYPED_WITHOUT_I_AM and following in BEFORE_AN_AIM) or (
        word == "not" and following in TYPED_AFTER_NOT
    ):
        yield Change(first, first, "I am", _REASON, exact=True)
    elif word == "can" and source.tag(first + 1) == "base" and following in words.VERBS and asks:
        yield Change(first + 1, first + 1, "I", _REASON, exact=True)
    elif word in HOW_WHERE and following == "to" and len(body) > 2:
        yield Change(first + 1, first + 2, "can I", _REASON, exact=True)
    elif word in HOW_WHERE and following in words.VERBS and source.tag(first + 1) == "base":
        yield Change(first + 1, first + 1, "can I", _REASON, exact=True)
    elif word in HOW_WHERE_WHEN and following == "i" and source.tag(first + 2) in ("base", "finite"):
        if asks or word == "how":
            yield from [Change(first + 1, first + 1, "can", _REASON)] * (
                source.tokens[first + 2].norm in words.VERBS
            )
    elif word in WHERE_WHAT and following in BEFORE_A_KNOWN_THING and _is_verbless(source, body):
        yield Change(first + 1, first + 1, _be(source.tokens[body.stop - 1].norm), _REASON)
    elif word == "any" and asks and _is_verbless(source, body):
        yield Change(first, first, f"{_be(following)} there", _REASON)
    else:
        yield from _missing_be(source, sentence, body, asks)


def _missing_be(source: Source, sentence: Sentence, body: range, asks: bool) -> Iterator[Change]:
    """ "Card not working", "my order late", and "why transfer declined"."""
    tokens = source.tokens
    asks_why = tokens[body.start].norm == "why"
    first = body.start + asks_why
    has_article = tokens[first].norm in BEFORE_AN_OWN_THING
    end = first + has_article
    while end < body.stop and source.tag(end) in ("noun", "acronym") and not tokens[end].norm.endswith("ing"):
        end += 1
    verb = end
    while verb < body.stop and tokens[verb].norm in BEFORE_A_STATE:
        verb += 1
    if end == first + has_article or verb == body.stop or not tokens[first + has_article].is_word:
        return
    word, head = tokens[verb].norm, tokens[end - 1].norm
    is_state = word in STATES_OF_THINGS
    is_state |= word.endswith("ing") and verb > end
    is_passive = word in OFTEN_PASSIVE
    rest = range(verb + 1, body.stop)
    runs_on = len(rest) > 1 and tokens[rest[0]].norm in words.VERBS  # "Card stolen freeze it".
    if not (is_state or is_passive) or runs_on or any(source.tag(n) in ("finite", "modal") for n in rest):
        return
    article = "" if has_article or head in MASS_NOUNS else " my" if head in OWNED_NOUNS else " the"
    be = _be(head)
    if is_passive:
        be = "was" if be == "is" else "were"
    if asks or asks_why:
        yield Change(first, first, be + article, _REASON)
    else:
        yield from [Change(first, first, article.strip(), _REASON)] * bool(article)
        yield Change(end, end, be, _REASON)


def _articles(source: Source, body: range) -> Iterator[Change]:
    """ "Cancel order" and "need refund"."""
    tokens = source.tokens
    # A writer who uses articles has left one out on purpose.
    is_clipped = len(body) < 8 and all(tokens[n].norm not in ARTICLES for n in body)
    for verb in body[:4] if is_clipped else ():
        word = tokens[verb].norm
        is_verb = word in TYPED_WITHOUT_I or (word in words.VERBS and source.tag(verb) == "base")
        if not is_verb or word in TAKES_NO_ARTICLE:
            continue
        # With no article before it, a noun such as "refund" can be tagged as a verb.
        is_thing = verb + 1 < body.stop and tokens[verb + 1].norm in OWNED_NOUNS
        end = verb + 1 + is_thing
        while end < body.stop and source.tag(end) in ("noun", "adjective") and tokens[end].text.islower():
            end += 1
        end -= end > verb + 2 and tokens[end - 1].norm in NO_TOPIC
        head, opener = tokens[end - 1].norm, source.tokens[min(verb + 1, end - 1)].norm
        is_counted = _is_counted(head) and (head in OWNED_NOUNS | FACT_NOUNS or singular(f"{head}s") == head)
        is_bare = opener not in words.FUNCTION_WORDS and (
            source.tag(end - 1) == "noun" or head in OWNED_NOUNS
        )
        is_whole = end == body.stop or tokens[end].norm in AFTER_AN_OBJECT
        if end > verb + 1 and is_counted and is_bare and is_whole:
            if word in TAKES_A_NEW_THING and head not in FACT_NOUNS:
                article = "an" if opener[0] in "aeio" else "a"
            else:
                article = "my" if head in OWNED_NOUNS and end == verb + 2 else "the"
            yield Change(verb + 1, verb + 1, article, _REASON)
            return


def _is_verbless(source: Source, body: range) -> bool:
    return len(body) <= 5 and all(source.tag(n) in (*_NOMINAL, "pronoun", "determiner") for n in body[1:])


def _be(noun: str) -> str:
    return "is" if singular(noun) == noun and noun not in PLURAL_TOPICS else "are"
