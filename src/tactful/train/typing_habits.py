"""Counts the shorthand and the typos in what people typed to bots in ConvAbuse and ConvAI."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from tactful._storage import write_document
from tactful.datasets.messages import convai_turns, messages
from tactful.english.words import QUESTION_WORDS, word_set
from tactful.models.encoder import default_encoder
from tactful.restyling.habits import FORMAT, KIND, slips

# The forms to look for. One that nobody typed is left out of the table.
_SHORT_FORMS = {
    "you": "u", "your": "ur", "you're": "ur", "are": "r", "what": "wat wut wht", "please": "pls plz",
    "thanks": "thx thanx thnx", "because": "cuz cos coz bc", "about": "abt", "people": "ppl", "okay": "ok",
    "yes": "yeah yep yup", "information": "info", "picture": "pic", "pictures": "pics", "though": "tho",
    "through": "thru", "tomorrow": "tmrw tmr", "message": "msg", "something": "smth sth", "sorry": "sry",
    "really": "rly", "favorite": "fav fave", "until": "till til", "hello": "hi hey",
}  # fmt: skip
_CONTRACTIONS = word_set("don't can't didn't doesn't isn't i'm i've you're that's what's")
# Everyday words, as a target for mending typos, come from these.
_EVERYDAY = ("banking77", "clinc150", "sgd-customer", "sgd-agent", "coffee-customer", "stanford")
_COMMON = 8
_TYPO_SHARE = 10  # A typo is at least this many times rarer than its word.
_MOST_USES = 3  # Of one word in one message, which may be that word a hundred times.


def train_typing(path: Path) -> None:
    to_bots = [*messages("convabuse"), *dict.fromkeys(turn.text for turn in convai_turns() if turn.to_bot)]
    everyday = count_words(text for corpus in _EVERYDAY for text in messages(corpus))
    knows = default_encoder().knows
    common = common_words(everyday, knows)
    rates = typing_rates(to_bots, common, knows)
    content = {"sources": ["convabuse", "convai2017"], "messages": len(to_bots), "rates": rates}
    write_document(path, KIND, FORMAT, content | {"common_words": " ".join(sorted(common))})


def count_words(texts: Iterable[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for text in texts:
        uses = Counter(re.findall(r"[a-z]+(?:'[a-z]+)?", text.lower().replace("’", "'")))
        counts.update({word: min(count, _MOST_USES) for word, count in uses.items()})
    return counts


def common_words(counts: Counter[str], knows: Callable[[str], bool]) -> set[str]:
    """Frequent words, less the frequent misspellings."""
    frequent = {
        word for word, count in counts.items() if count >= _COMMON and word.isalpha() and len(word) > 3
    }
    typos = {
        slip for word in frequent for _, slip in slips(word) if counts[word] >= _TYPO_SHARE * counts[slip] > 0
    }
    return {word for word in frequent if knows(word) or word not in typos}


def typing_rates(texts: Sequence[str], common: set[str], knows: Callable[[str], bool]) -> dict[str, Any]:
    counts = count_words(texts)
    shorthand = {}
    for word, forms in _SHORT_FORMS.items():
        uses = counts[word] + sum(counts[short] for short in forms.split())
        if seen := {short: _share(counts[short], uses) for short in forms.split() if counts[short]}:
            shorthand[word] = seen
    bare = sum(counts[word.replace("'", "")] for word in _CONTRACTIONS)
    questions = [text for text in texts if text.lower().partition(" ")[0] in QUESTION_WORDS]
    kind_of = {slip: kind for word in sorted(common) for kind, slip in slips(word)}
    typos: Counter[str] = Counter()
    for word, count in counts.items():
        # An unknown word that is one letter short of a plural is more likely its singular.
        if word in kind_of and word not in common and f"{word}s" not in common and not knows(word):
            typos[kind_of[word]] += count
    return {
        "shorthand": shorthand,
        "no_apostrophe": _share(bare, bare + sum(counts[word] for word in _CONTRACTIONS)),
        "no_question_mark": _share(sum("?" not in text for text in questions), len(questions)),
        "typo": _share(typos.total(), typos.total() + sum(counts[word] for word in common)),
        "typo_kinds": {kind: _share(typos[kind], typos.total()) for kind in sorted(typos)},
    }


def _share(part: int, whole: int) -> float:
    return round(part / whole, 4) if whole else 0.0
