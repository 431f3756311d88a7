"""An example by word piece. Its sentences, and its twin's, lie end to end in one row."""

from bisect import bisect_left
from dataclasses import dataclass, field

from tokenizers import Tokenizer

from tactful.english.words import VERBS
from tactful.models.pieces import ACTS, MEASURES, STINGS, TAGS, TRAITS, TROUBLES, WINDOW, flatten, to_words
from tactful.strategies.catalogue import paper_strategies
from tactful.strategies.literal import detect_literally
from tactful.text.message import Message
from tactful.train.encoder.examples import NOT_DIRECTIVE, Example

# Untouched text outnumbers any one strategy's deletions about this many times.
_UNTOUCHED_PER_DELETION = 40


@dataclass
class Row:
    """In a label, a `side` is 0 for the example and 1 for its twin."""

    pieces: list[int] = field(default_factory=list)
    shapes: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    sentences: list[int] = field(default_factory=list)  # The number of each piece's sentence.
    sides: list[int] = field(default_factory=list)  # Of each sentence.
    scores: list[tuple[int, int, float, float]] = field(default_factory=list)  # Side, measure, value, weight.
    parts: list[tuple[int, int, float, float]] = field(
        default_factory=list
    )  # Position, measure, value, weight.
    gaps: list[tuple[int, float, float]] = field(default_factory=list)  # Measure, size, weight.
    traits: list[tuple[int, int, float]] = field(default_factory=list)  # Side, trait, truth.
    troubles: list[tuple[int, int, float, float]] = field(
        default_factory=list
    )  # Position, trouble, truth, weight.
    stings: list[tuple[int]] = field(default_factory=list)
    tags: list[tuple[int, int]] = field(default_factory=list)
    acts: list[tuple[int, list[bool], float]] = field(default_factory=list)
    sites: list[tuple[int, int, float]] = field(default_factory=list)  # Strategy, position, weight.


def to_row(example: Example, tokenizer: Tokenizer, tags: dict[int, str]) -> Row | None:
    row = Row()
    for side, one in enumerate(filter(None, (example, example.twin))):
        shown = getattr(one.text, one.case)() if one.case else one.text
        message = Message.parse(shown if len(shown) == len(one.text) else one.text)
        if not message.tokens:
            return None
        starts = _lay_out(row, message, side, tokenizer)
        _label_tone(row, one, side, message, starts)
        if not side:
            _label_grammar(row, one, message, starts, tags)
    if example.gap:
        row.gaps.append((MEASURES.index(example.gap.measure), float(example.gap.size), example.gap.weight))
    return row if len(row.pieces) <= WINDOW else None


def _lay_out(row: Row, message: Message, side: int, tokenizer: Tokenizer) -> list[int]:
    """Add the message's sentences. Gives each token's first position, and then that of the last end mark."""
    words, firsts = to_words(message.tokens, tokenizer), []
    for sentence in message.sentences:
        pieces, shapes, starts = flatten(words[sentence.first : sentence.stop])
        firsts += [len(row.pieces) + start for start in starts[:-1]]
        row.pieces += pieces
        row.shapes += shapes
        row.positions += range(len(pieces))
        row.sentences += [len(row.sides)] * len(pieces)
        row.sides.append(side)
    return [*firsts, len(row.pieces) - 1]


def _label_tone(row: Row, example: Example, side: int, message: Message, starts: list[int]) -> None:
    offsets = [token.start for token in message.tokens]
    for target in example.targets:
        label = MEASURES.index(target.measure), float(target.value), target.weight
        if target.span:
            row.parts.append((starts[bisect_left(offsets, target.span[0])], *label))
        else:
            row.scores.append((side, *label))
    row.traits += [(side, TRAITS.index(name), float(holds)) for name, holds in example.traits.items()]
    for name, spans in example.troubled.items():
        if name in TROUBLES:
            for token, start in zip(message.tokens, starts, strict=False):
                marked = any(first < token.end and token.start < stop for first, stop in spans)
                # The words matter only where the sentence has the trouble.
                row.troubles.append((start, TROUBLES.index(name), float(marked), 1.0 if spans else 0.05))
    if example.sting:
        row.stings.append((STINGS.index(example.sting),))


def _label_grammar(
    row: Row, example: Example, message: Message, starts: list[int], tags: dict[int, str]
) -> None:
    openings = {sentence.first for sentence in message.sentences}
    for index, token in enumerate(message.tokens):
        tag, acts = tags.get(token.start) if token.is_word else None, example.acts.get(token.start)
        if acts:
            row.acts.append((starts[index], [act in acts for act in ACTS], 1.0))
            tag = tag if acts[0] in NOT_DIRECTIVE else "base"
        elif index in openings and tag not in (None, "base", "noun", "name") and token.norm not in VERBS:
            row.acts.append((starts[index], [act in NOT_DIRECTIVE for act in ACTS], 0.1))
        if tag:
            row.tags.append((starts[index], TAGS.index(tag)))
    names = paper_strategies()
    if example.deleted:
        strategy, offset = example.deleted
        place = starts[bisect_left([token.start for token in message.tokens], offset)]
        row.sites.append((names.index(strategy), place, 1.0))
    elif example.targets and example.twin is None and not example.traits:
        present = {finding.strategy for finding in detect_literally(message)}
        row.sites += [
            (n, 0, 1 / _UNTOUCHED_PER_DELETION) for n, name in enumerate(names) if name not in present
        ]
