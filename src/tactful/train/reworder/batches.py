"""Turns pairs and marked wordings into batches. A row is one source, with every wording that it has."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from tokenizers import Tokenizer

from tactful.models.wording import AIMS, CHANGE, LONGEST, SLOT, Spans, Verdict, to_pieces
from tactful.train.batching import batched
from tactful.train.pairs import FINE, Marked, Pair, changed_words

UNMARKED = -1  # A pair's target, which is good, but is no sample of what the model writes.
_BATCH_PIECES = 1400
_UNTOLD_SHARE, _SLOT_SHARE = 0.3, 0.08


@dataclass(frozen=True)
class Row:
    aim: int
    source: list[int]
    hints: list[int]
    targets: list[list[int]]
    marks: list[int]


def to_batches(
    pairs: Sequence[Pair], marks: Sequence[Marked], tokenizer: Tokenizer, rng: random.Random
) -> list[list[Row]]:
    taught = [_row(p.aim, *_with_slots(p, rng), [UNMARKED], tokenizer, rng) for p in pairs]
    batches = [
        batch
        for rows in (taught, _marked_rows(marks, tokenizer, rng))
        for batch in batched(filter(_fits, rows), _order, _BATCH_PIECES, rng, _size)
    ]
    return rng.sample(batches, len(batches))


def _fits(row: Row) -> bool:
    return len(row.source) <= LONGEST and max(map(len, row.targets)) <= LONGEST * 3 // 2


def _order(row: Row) -> float:
    """Whole steps of source length, and the target's length within each."""
    return 20 * (len(row.source) // 2) + max(map(len, row.targets)) / 2


def _size(row: Row) -> float:
    return len(row.source) + sum(map(len, row.targets))


def _marked_rows(marks: Sequence[Marked], tokenizer: Tokenizer, rng: random.Random) -> Iterator[Row]:
    by_source = defaultdict(list)
    for marked in marks:
        if marked.wording:
            by_source[marked.aim, marked.source].append(marked)
    for (aim, source), own in by_source.items():
        rng.shuffle(own)
        numbers = [Verdict._fields.index(marked.mark) for marked in own]
        yield _row(aim, source, [marked.wording for marked in own], numbers, tokenizer, rng)


def _row(
    aim: str, source: str, targets: list[str], marks: list[int], tokenizer: Tokenizer, rng: random.Random
) -> Row:
    trouble = None if rng.random() < _UNTOLD_SHARE else _guessed_trouble(source, targets[0], rng)
    pieces, hints = to_pieces(source, trouble, tokenizer)
    if CHANGE not in hints:
        pieces, hints = to_pieces(source, None, tokenizer)
    return Row(AIMS.index(aim), pieces, hints, [to_pieces(t, None, tokenizer)[0] for t in targets], marks)


def _with_slots(pair: Pair, rng: random.Random) -> tuple[str, list[str]]:
    """Number the slots, and now and then make one of a noun that is copied."""
    source, target = pair.source, pair.source if pair.target == FINE else pair.target
    nouns = [noun for noun in re.findall(r"\b(?:the|my|your) \w{4,}\b", source) if target.count(noun) == 1]
    if nouns and SLOT not in source and rng.random() < _SLOT_SHARE:
        noun = rng.choice(nouns)
        source, target = source.replace(noun, SLOT, 1), target.replace(noun, SLOT, 1)
    return _numbered(source), [_numbered(target)]


def _numbered(text: str) -> str:
    numbers = count(1)
    return re.sub(SLOT, lambda _: f"{SLOT}{next(numbers)}", text)


def _guessed_trouble(source: str, target: str, rng: random.Random) -> Spans:
    """The changed words, with slips like the encoder's: it misses small words, and overshoots an edge."""
    words = changed_words(source, target)
    care = rng.choice([0.0, 0.5, 1.0])
    spans = []
    for index, (start, end, changed) in enumerate(words):
        at_edge = any(other[2] != changed for other in words[max(0, index - 1) : index + 2])
        slip = (
            (0.35 if at_edge else 0.15) * (1 if end - start < 5 else 0.4)
            if changed
            else 0.25
            if at_edge
            else 0.03
        )
        if changed != (rng.random() < slip * care):
            spans.append((start, end))
    return spans
