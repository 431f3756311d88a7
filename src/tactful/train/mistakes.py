"""Puts the mistakes that learners make into correct sentences."""

import random
import re
from collections.abc import Iterator, Sequence

from tactful.datasets import rated
from tactful.datasets.sentences import sentences
from tactful.train.pairs import FINE, Pair, is_held_out

_CONFUSED = [
    group.split("/")
    for group in (
        "a/an/the is/are/be was/were has/have in/on/at of/for/to/with/about do/does this/these that/those "
        "their/there much/many than/then it's/its who/which other/another make/do good/well too/to"
    ).split()
]
_DROPPED = frozenset("a an the is are to of it be".split())
_PASTS = dict(
    pair.split("/")
    for pair in (
        "went/go came/come sent/send made/make took/take gave/give told/tell said/say got/get paid/pay "
        "bought/buy found/find saw/see wrote/write left/leave thought/think knew/know been/be done/do"
    ).split()
)
_SOUNDS_LIKE = [
    pair.split("/")
    for pair in "ie/ei ei/ie ence/ance ent/ant ph/f c/s tion/sion ou/o ea/e y/i ough/oug".split()
]
_SEVERITY = {"spelling": 0.6, "order": 1.4, "comma": 0.3}
_KINDS = {
    "drop": 4,
    "confuse": 4,
    "ending": 5,
    "spelling": 6,
    "order": 0.5,
    "extra": 1.5,
    "comma": 1,
    "past": 1,
}


def learner_pairs(written: Sequence[Pair], count: int, rng: random.Random) -> Iterator[Pair]:
    """Half are damaged from edited public text, and half from the written pairs' correct sentences."""
    edited = [s.text for s in rated.formality() if s.split == "train" and s.formality > 0]
    mended = [p.target for p in written if p.is_reworded and not p.real and p.aim in ("polite", "formal")]
    for pool in ([*edited, *sentences("emobank")], mended):
        usable = [t for t in pool if re.fullmatch(r"[A-Z][\w ,'-]{28,165}[.?]", t) and not is_held_out(t)]
        for text in rng.sample(usable, min(len(usable), count // 2)):
            parts = text.split()
            for _ in range(rng.choice([1, 1, 2, 2, 3]) + (len(parts) > 14)):
                spoil(parts, rng)
            damaged = " ".join(parts).replace("^", "")
            yield (
                Pair("polite", "learner", damaged, text)
                if damaged != text
                else Pair("polite", "fine", text, FINE)
            )


def spoil(parts: list[str], rng: random.Random) -> float:
    """Make one mistake in a list of words, mark it with ^, and say how bad it is."""
    kind = rng.choices(list(_KINDS), list(_KINDS.values()))[0]
    for index in rng.sample(range(1, len(parts)), len(parts) - 1):
        word = parts[index]
        content = word.isalpha() and word.islower() and len(word) > 3
        group = next((group for group in _CONFUSED if word in group), None)
        if kind == "drop" and word in _DROPPED and len(parts) > max(5, index + 1):
            del parts[index]
        elif kind == "confuse" and group:
            parts[index] = rng.choice([other for other in group if other != word])
        elif kind == "extra" and content and parts[index - 1] in ("can", "will", "must", "should"):
            parts.insert(index, "to")
        elif kind == "extra" and content and parts[index - 1] in _CONFUSED[4] + _CONFUSED[5]:
            parts.insert(index, rng.choice(["the", "the", "a"]))
        elif kind == "order" and content:
            parts[index - 1 : index + 1] = word, parts[index - 1]
        elif kind == "ending" and content and (changed := _with_other_ending(word, parts[index - 1], rng)):
            parts[index] = changed
        elif kind == "spelling" and content and len(word) > 5:
            parts[index] = _misspelt(word, rng)
        elif kind == "comma" and word.endswith(","):
            parts[index] = word[:-1]
        elif kind == "past" and word in _PASTS:
            parts[index] = _PASTS[word]
        else:
            continue
        parts[index] = "^" + parts[index].lstrip("^")
        return _SEVERITY.get(kind, 1.0)
    return 0.0


def _with_other_ending(word: str, before: str, rng: random.Random) -> str | None:
    stem = re.sub(r"(?:ing|ed|ly|(?<![sui])s)$", "", word.replace("ies", "ys"))
    if stem != word and len(stem) > 2:
        return stem
    if before in ("to", "can", "will", "not", "didn't", "should", "you", "we", "I"):
        return rng.choice([word.removesuffix("e") + "ing", word.removesuffix("e") + "ed", word + "s"])
    return word + "s" if before in ("a", "this", "every", "one", "some", "much") else None


def _misspelt(word: str, rng: random.Random) -> str:
    at = rng.randrange(2, len(word) - 1)
    slips = [word[:at] + word[at + 1 :], word[:at] + word[at + 1] + word[at] + word[at + 2 :]]
    slips += [word[: at + 1] + word[at:], *[re.sub(r"(.)\1", r"\1", word, count=1)] * 3]
    slips += [word[:1] + word[1:].replace(right, wrong, 1) for right, wrong in _SOUNDS_LIKE]
    if word[at] in "aeiou":
        slips += [word[:at] + rng.choice("aeiou") + word[at + 1 :]] * 2
    return rng.choice([slip for slip in slips if slip != word])
