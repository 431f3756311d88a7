"""Trims a pretrained vocabulary to the pieces that English messages use, which halves a small model."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

from tokenizers import Tokenizer

from tactful.datasets.sentences import CORPORA, sentences

_PRIOR = 50_000  # The uses that the commonest piece is granted before any are counted.


def trimmed_merges(tokenizer: Tokenizer, texts: Iterable[str], size: int) -> Tokenizer:
    """A byte-level tokenizer of about `size` pieces, the commonest first."""
    layout = json.loads(tokenizer.to_str())
    ids = layout["model"]["vocab"]
    parts = {left + right: (left, right) for left, right in layout["model"]["merges"]}
    ranked = _ranked(tokenizer, texts)
    kept = {piece for piece in ids if len(piece) == 1} | set(ranked[:4])

    def keep(piece: str) -> None:
        kept.add(piece)
        for part in parts.get(piece, ()):
            keep(part)

    for piece in ranked:
        if len(kept) < size:
            keep(piece)
    order = [piece for piece in ranked if piece in kept]
    layout["model"]["vocab"] = {piece: number for number, piece in enumerate(order)}
    layout["model"]["merges"] = [pair for whole, pair in parts.items() if whole in kept]
    return _built(layout)


def trimmed_unigrams(tokenizer: Tokenizer, texts: Iterable[str], size: int) -> Tokenizer:
    """The same for a SentencePiece tokenizer."""
    layout = json.loads(tokenizer.to_str())
    ids, entries = tokenizer.get_vocab(), layout["model"]["vocab"]
    ranked = _ranked(tokenizer, texts)
    letters = [piece for piece in ranked[size:] if len(piece) == 1 and ord(piece) < 0x250]
    former = [ids[piece] for piece in (*ranked[:size], *letters)]
    layout["model"]["vocab"] = [entries[number] for number in former]
    return _built(layout)


def former_ids(trimmed: Tokenizer, pretrained: Tokenizer) -> list[int]:
    former = pretrained.get_vocab()
    return [former[piece] for piece, _ in sorted(trimmed.get_vocab().items(), key=lambda entry: entry[1])]


def _built(layout: dict[str, Any]) -> Tokenizer:
    # With no added tokens, a "</s>" in a message is only text.
    bare: dict[str, Any] = layout | {"added_tokens": [], "truncation": None, "padding": None}
    return Tokenizer.from_str(json.dumps(bare))


def _ranked(tokenizer: Tokenizer, texts: Iterable[str]) -> list[str]:
    """The four control pieces, then the rest by use. A pretrained id says how common a piece is at large."""
    counts: Counter[int] = Counter()
    tokenizer.no_padding()
    real = [" " + sentence for corpus in CORPORA for sentence in sentences(corpus)[:8000]]
    for weight, group in ((1, real), (5, [" " + text for text in texts])):
        for encoding in tokenizer.encode_batch(group, add_special_tokens=False):
            for number in encoding.ids:
                counts[number] += weight
    ids = tokenizer.get_vocab()
    pieces = sorted(ids, key=ids.__getitem__)
    return pieces[:4] + sorted(pieces[4:], key=lambda p: -counts[ids[p]] - _PRIOR / (ids[p] + 1))
