"""Examples made by rule from real text: deleted markers, ladders of one request, ranked pairs, errors."""

import random
from collections.abc import Iterator

from tactful.datasets import rated
from tactful.datasets.messages import paradetox_pairs
from tactful.strategies import words
from tactful.strategies.detector import strategies_in
from tactful.train.deleted import Deletion, deletions
from tactful.train.encoder.examples import Example, Target

# The Stanford corpus has no bare commands. These values follow the anchors in docs/labelling.md.
_FORMS = {
    "{}.": -0.4, "{}": -0.4, "Just {}.": -0.6, "You need to {}.": -0.55, "You must {}.": -0.65,
    "You should {}.": -0.25, "I want you to {}.": -0.6, "I need you to {}.": -0.35, "Please {}.": 0.38,
    "{}, please.": 0.38, "Kindly {}.": 0.45, "Can you {}?": 0.42, "Will you {}?": 0.3, "Could you {}?": 0.68,
    "Can you please {}?": 0.76, "Could you please {}?": 0.96, "Would you please {}?": 0.88,
    "Could you {}, please?": 0.94, "Would you be able to {}?": 0.85, "I was wondering if you could {}.": 0.9,
    "I would appreciate it if you could {}.": 1.1,
}  # fmt: skip
_OPENINGS = {
    "Hi, ": 0.22, "Hello, ": 0.22, "Good morning, ": 0.3, "Sorry to bother you, but ": 0.38,
    "When you have a moment, ": 0.25, "So ": -0.15, "As I already told you, ": -1.0, "For the last time, ": -1.3,
}  # fmt: skip
_CLOSINGS = {" Thanks.": 0.32, " Thanks!": 0.4, " Thank you.": 0.4, " Thank you!": 0.45, " Many thanks.": 0.48}
_PER_STRATEGY = {"Subjunctive": 500, "Indicative": 400, "Please.Start": 700, "Please": 400, "Hedges": 500}
_CONFUSED = [
    "a an the".split(), "is are be was".split(), "has have having".split(), "in on at of for to with".split(),
    "do does doing".split(), "this these that".split(), "their there they".split(), "much many more".split(),
]  # fmt: skip


def deleted_markers(rng: random.Random) -> Iterator[Example]:
    for strategy, pool in deletions().items():
        for deletion in rng.sample(pool, min(len(pool), _PER_STRATEGY.get(strategy, 260))):
            example = Example(deletion.context, deleted=(strategy, deletion.offset), tagged=True)
            if _is_plain_command(deletion):
                example.acts[deletion.offset] = ("request", "advice") if strategy == "Please.Start" else ("request",)
            yield example


def request_ladders(rng: random.Random) -> Iterator[Example]:
    pool = [d for name in ("Subjunctive", "Indicative", "Please.Start") for d in deletions()[name]]
    bodies = [d.context.rstrip(" .!") for d in pool if d.offset == 0 and _is_plain_command(d)]
    bodies = [body for body in bodies if len(body) < 90 and not any(mark in body for mark in ".?!")]
    bodies = [body[0].lower() + body[1:] for body in bodies if strategies_in(body) <= {"Command"}]
    for _ in range(1300):
        form = rng.choice([*_FORMS, "{}.", "{}.", "Please {}.", "Could you please {}?", "Could you please {}?"])
        text, value = form.format(rng.choice(bodies)), _FORMS[form]
        if rng.random() < 0.22:
            opening = rng.choice(list(_OPENINGS))
            text = opening + (text if text.startswith("I ") else text[0].lower() + text[1:])
            value = value + _OPENINGS[opening] if _OPENINGS[opening] > -1 else _OPENINGS[opening] + value / 4
        if rng.random() < 0.22 and form != "{}":
            closing = rng.choice(list(_CLOSINGS))
            text, value = text + closing, value + (_CLOSINGS[closing] if value > -0.7 else 0.1)
        text = text[0].upper() + text[1:]
        if rng.random() < 0.06 and value < 0.5:
            text, value = text.upper().rstrip(".") + rng.choice(["", ".", "!", "!!!"]), value - 0.9
        elif rng.random() < 0.12:
            text, value = text.lower(), value - 0.05
        yield Example(text, [Target("politeness", value, 0.8)])


def detoxified_pairs(rng: random.Random) -> Iterator[Example]:
    for toxic, neutral in rng.sample(paradetox_pairs(), 450):
        # Only the toxic side was lower-cased, and that must not be the cue.
        yield Example(neutral.lower(), ruder=Example(toxic.lower()))


def learner_errors(rng: random.Random) -> Iterator[Example]:
    edited = [s.text for s in rated.formality() if s.split == "train" and s.formality > 0 and 40 < len(s.text) < 190]
    for text in rng.sample(edited, 1200):
        parts, errors = text.split(), rng.choice([0, 0, 1, 1, 2, 2, 3, 4, 6, 8])
        for _ in range(errors):
            _spoil(parts, rng)
        severity = errors * (20 / len(parts)) ** 0.4
        yield Example(" ".join(parts), [Target("fluency", max(1.2, 4.8 - 0.75 * severity**0.75), 0.3)])


def _is_plain_command(deletion: Deletion) -> bool:
    verb = deletion.context[deletion.offset :].partition(" ")[0].lower()
    return deletion.is_command and verb in words.VERBS and verb not in ("do", "see", "be", "think")


def _spoil(parts: list[str], rng: random.Random) -> None:
    """Make one mistake of a kind that learners make."""
    kind = rng.choice(["drop", "confuse", "confuse", "ending", "ending", "spelling", "spelling", "order", "extra"])
    places = rng.sample(range(1, len(parts)), len(parts) - 1)
    for index in places:
        word = parts[index]
        content = word.isalpha() and word.islower() and len(word) > 3
        group = next((group for group in _CONFUSED if word in group), None)
        if kind == "drop" and group and len(parts) > 5:
            del parts[index]
        elif kind == "confuse" and group:
            parts[index] = rng.choice([other for other in group if other != word])
        elif kind == "extra":
            parts.insert(index, rng.choice(rng.choice(_CONFUSED[:4])))
        elif kind == "order" and content:
            parts.insert(max(1, index - rng.randint(1, 3)), parts.pop(index))
        elif kind == "ending" and content:
            stem = word.removesuffix("ing").removesuffix("ed").removesuffix("ly").removesuffix("s")
            parts[index] = stem if stem != word else word + rng.choice(["s", "s", "ing"])
        elif kind == "spelling" and content:
            at = rng.randrange(1, len(word) - 1)
            slip = rng.choice(["", word[at] * 2, rng.choice("aeiou".replace(word[at], ""))])
            parts[index] = word[:at] + slip + word[at + 1 :]
        else:
            continue
        return
