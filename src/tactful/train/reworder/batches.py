"""Turns pairs into batches, and a batch into a loss."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import torch
from tokenizers import Tokenizer

from tactful.models.wording import AIMS, CHANGE, COMMON_PIECES, LONGEST, PADDING, SLOT, Spans, to_pieces
from tactful.train.batching import batched, padded
from tactful.train.pairs import FINE, Pair, changed_words
from tactful.train.reworder.network import Network

_BATCH_PIECES = 800
_UNTOLD_SHARE, _SLOT_SHARE = 0.3, 0.04


@dataclass(frozen=True)
class Row:
    aim: int
    source: list[int]
    hints: list[int]
    target: list[int]


def to_batches(pairs: Sequence[Pair], tokenizer: Tokenizer, rng: random.Random) -> list[list[Row]]:
    rows = [row for pair in pairs if len((row := _row(pair, tokenizer, rng)).source) <= LONGEST]
    # Whole steps of source length, and the target's length within each.
    return batched(rows, lambda r: 1.8 * (len(r.source) // 2 * 2) + len(r.target) / 5, _BATCH_PIECES, rng)


def loss_of(network: Network, batch: list[Row]) -> Any:
    device = network.aims.device
    source = padded([row.source for row in batch], PADDING, device)
    target = padded([row.target for row in batch], PADDING, device)
    hints = padded([row.hints for row in batch], 0, device)
    states = network(source, hints, torch.tensor([row.aim for row in batch], device=device), target)
    # As when it runs, the model chooses among the common pieces and those at hand.
    offered = torch.cat(
        [torch.arange(COMMON_PIECES, device=device), source.flatten(), target.flatten()]
    ).unique()
    real = target != PADDING
    logits = states[real] @ network.pieces[offered].T
    answers = torch.searchsorted(offered, target[real])
    return torch.nn.functional.cross_entropy(logits, answers, label_smoothing=0.02)


def _row(pair: Pair, tokenizer: Tokenizer, rng: random.Random) -> Row:
    source, target = _with_slots(pair.source, pair.source if pair.target == FINE else pair.target, rng)
    trouble = None if rng.random() < _UNTOLD_SHARE else _guessed_trouble(source, target, rng)
    pieces, hints = to_pieces(source, trouble, tokenizer)
    if CHANGE not in hints:
        pieces, hints = to_pieces(source, None, tokenizer)
    return Row(AIMS.index(pair.aim), pieces, hints, to_pieces(target, None, tokenizer)[0])


def _with_slots(source: str, target: str, rng: random.Random) -> tuple[str, str]:
    """Number the slots, and now and then make one of a word that is copied."""
    nouns = [noun for noun in re.findall(r"\b(?:the|my|your|to) \w{4,}\b", source) if target.count(noun) == 1]
    if nouns and SLOT not in source and rng.random() < _SLOT_SHARE * 2:
        noun = rng.choice([noun for noun in nouns if not noun.startswith("to ")] or [SLOT])
        source, target = source.replace(noun, SLOT, 1), target.replace(noun, SLOT, 1)
    return _numbered(source), _numbered(target)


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
