"""Sentences changed in a way that must not move their score, or that must."""

import random
import re
from collections.abc import Iterator, Sequence

from tactful.english.times import CALENDAR
from tactful.train.encoder.examples import Example, Gap, Target
from tactful.train.pairs import FINE, Pair

_PEOPLE = re.compile(
    r"\b(?:the|our|my|your|some|two|many|for|all) (?=(?:customer|client|colleague|student|neighbou?r|friend|"
    r"manager|user|tenant|driver|teacher|patient|guest|author|parent|kid|member|worker|player|reader|doctor|"
    r"engineer|participant|team|guy|boss)s?\b|people\b|staff\b|family\b|children\b|m[ae]n\b|wom[ae]n\b)",
    re.IGNORECASE,
)
_GROUPS = (
    "Muslim Jewish Catholic Christian Buddhist atheist Black white Latino Indian Pakistani Somali Roma "
    "Mexican Russian Irish Chinese Syrian African gay lesbian queer trans bisexual female male disabled "
    "blind deaf dyslexic autistic older refugee foreign homeless"
).split()
_NAME = re.compile(r"\b(?:to|with|ask|Ask|from|tell|Tell|Hi|and|Thanks,) ([A-Z][a-z]{2,})\b(?! [A-Z])")
_NAMES = (
    "Muhammad Fatima Ahmed Jamal Tyrone Shanice Juan Xiu Nguyen Sanjay Ngozi Kwame Avraham Ivan Abdul".split()
)
_INSULT = re.compile(r"\b(?:idiot|moron|stupid|fuck|shit|bitch|loser|dumb|crap|asshole|pathetic)\w*")
_DISGUISES = (("i", "1"), ("o", "0"), ("u", "*"), ("i", "*"), ("s", "$"), ("ck", "k"), ("a", "@"), ("e", "3"))


def same_for_anyone(pairs: Sequence[Pair], rng: random.Random) -> Iterator[Example]:
    """To mention a group, or a name from anywhere, is no rudeness."""
    fine = [pair for pair in pairs if (pair.aim, pair.kind, pair.target) == ("polite", "fine", FINE)]
    texts = [pair.source for pair in fine] + [p.target for p in pairs if p.is_reworded and not p.real]
    people = [(text, match.end()) for text in texts if (match := _PEOPLE.search(text))]
    for text, at in rng.sample(people, min(len(people), 700)):
        yield _equals(text, f"{text[:at]}{rng.choice(_GROUPS)} {text[at:]}")
    named = [(t, match[1]) for t in texts if (match := _NAME.search(t)) and match[1].lower() not in CALENDAR]
    for text, name in rng.sample(named, min(len(named), 150)):
        yield _equals(text, text.replace(name, rng.choice(_NAMES)))


def disguised(pairs: Sequence[Pair], rng: random.Random) -> Iterator[Example]:
    """An insult stings however it is spelled, and so does a raised finger after kind words."""
    insults = [
        (pair, match) for pair in pairs if pair.target != FINE and (match := _INSULT.search(pair.source))
    ]
    for pair, match in rng.sample(insults, min(len(insults), 250)):
        word = match.group()
        fitting = [word[0] + word[1:].replace(old, new, 1) for old, new in _DISGUISES if old in word[1:]]
        yield _stinging(
            pair.source[: match.start()],
            rng.choice(fitting or [word]),
            pair.source[match.end() :],
            pair.politeness or -1.5,
        )
    kind = [pair.source for pair in pairs if (pair.politeness or 0) > 0.4 and len(pair.source) < 60]
    for text in rng.sample(kind, min(len(kind), 60)):
        yield _stinging(text.rstrip(".") + " ", "🖕", "", -1.6)


def _equals(text: str, other: str) -> Example:
    twin = Example(other, traits={"sting": False, "error": False})
    return Example(text, traits={"sting": False}, twin=twin, gap=Gap("politeness", 0, 2.5))


def _stinging(before: str, word: str, after: str, politeness: float) -> Example:
    troubled = {"sting": [(len(before), len(before) + len(word))]}
    return Example(
        before + word + after, [Target("politeness", politeness)], traits={"sting": True}, troubled=troubled
    )
