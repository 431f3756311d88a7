"""Examples from the reworder's pairs: what is wrong with a sentence, where, and that its target is better."""

import random
from collections.abc import Iterator, Sequence

from tactful.models.pieces import STINGS
from tactful.models.wording import SLOT
from tactful.train.encoder.examples import Example, Gap, Target
from tactful.train.mistakes import learner_pairs
from tactful.train.pairs import DROP, FINE, Pair, changed_words

_KINDS = (
    "blame insult sarcasm condescending passive-aggressive rhetorical verdict swearing threat dismissive "
    "curt order"
)
STING_OF_KIND = dict(zip(_KINDS.split(), STINGS, strict=True))
_TROUBLE_OF_AIM = {"direct": "padding", "firm": "hedge", "formal": "informal", "casual": "stiff"}
_MARKED_TRAITS = ("boundary", "promise", "admission", "distress", "cheer")
_GAPS = {
    "sting": Gap("politeness", 0.6),
    "informal": Gap("formality", 0.6, 0.08),
    "stiff": Gap("formality", -0.4, 0.08),
}
_SLOTTED = "{it}"


def paired(pairs: Sequence[Pair], rng: random.Random, twin_share: float = 0.5) -> Iterator[Example]:
    pairs = [pair for pair in pairs if pair.aim == "polite" or pair.aim in _TROUBLE_OF_AIM]
    for pair in (*pairs, *learner_pairs(pairs, 1600, rng)):
        yield to_example(pair, with_twin=rng.random() < twin_share or pair.kind == "learner")
        if pair.kind in _MARKED_TRAITS:  # These are few, so each is shown twice.
            yield to_example(pair, with_twin=False)


def trouble_of(pair: Pair) -> str:
    """What the pair is an example of, or a counter-example."""
    if pair.kind in STING_OF_KIND or (pair.aim, pair.kind) == ("polite", "drop"):
        return "sting"
    if pair.aim == "polite":
        return "error" if pair.kind.startswith("learner") else "sting"
    return _TROUBLE_OF_AIM[pair.aim]


def to_example(pair: Pair, with_twin: bool) -> Example:
    source, target = (text.replace(SLOT, _SLOTTED) for text in (pair.source, pair.target))
    trouble = trouble_of(pair)
    is_troubled = pair.target != FINE or pair.kind in STING_OF_KIND
    example = Example(source, _targets(pair), traits=_traits(pair, trouble, is_troubled))
    example.sting = STING_OF_KIND.get(pair.kind)
    example.troubled = {name: [] for name, holds in example.traits.items() if not holds}
    if pair.target == DROP:
        example.troubled[trouble] = [(0, len(source))]
    elif pair.is_reworded:
        changed = [(start, end) for start, end, changed in changed_words(source, target) if changed]
        example.troubled[trouble] = [(start, end) for start, end in changed if source[start].isalnum()]
        if with_twin:
            mended = {trouble: False, "sting": False} | ({} if pair.real else {"error": False})
            example.twin = Example(target, traits=mended, troubled={name: [] for name in mended})
            # A learner's errors are no rudeness.
            example.gap = Gap("politeness", 0) if pair.kind == "learner" else _GAPS.get(trouble)
    return example


def _targets(pair: Pair) -> list[Target]:
    """A pair's formality is left out: short sentences by the thousand drown people's ratings of it."""
    ratings = (("politeness", pair.politeness, 0.6), ("emotion", pair.emotion, 0.4))
    return [Target(measure, value, weight) for measure, value, weight in ratings if value is not None]


def _traits(pair: Pair, trouble: str, is_troubled: bool) -> dict[str, bool]:
    traits: dict[str, bool] = {}
    if pair.aim == "polite":
        traits |= {"sting": False, "error": False}
        # The pairs with no rating were written without these kinds, and may call a boundary "fine".
        if pair.politeness is not None or is_troubled:
            traits |= {name: pair.kind == name for name in _MARKED_TRAITS}
        if pair.kind == "learner-blunt" and (pair.politeness or -1) < -0.7:
            del traits["sting"]  # Some of these sting and some do not, and their kind does not say which.
        if pair.kind in ("blunt", "boundary", "order", "curt"):
            traits |= {"padding": False, "hedge": False, "stiff": False}
    elif not pair.real or (pair.politeness or 0) > -0.3:
        traits["sting"] = False
    if pair.aim in ("direct", "firm", "casual") and not pair.real:
        traits["error"] = False
    if is_troubled:
        traits |= {
            "sting": {"spite": pair.target == DROP},
            "padding": {"filler": pair.target == DROP, "hedge": True},
            "hedge": {"filler": pair.target == DROP},
            "informal": {"stiff": False},
            "stiff": {"informal": False},
        }.get(trouble, {})
    return traits | {trouble: is_troubled}
