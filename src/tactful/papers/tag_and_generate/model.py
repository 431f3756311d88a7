"""A trained tag-and-generate model: where it would add to a message, and what."""

import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tactful.errors import require
from tactful.models.folders import WEIGHTS, load_weights, opening
from tactful.models.pieces import Word, to_words
from tactful.text.message import Message

KIND = "tag-and-generate"
FORMAT = 1
TOKENIZER = "tokenizer.json"
LONGEST_PASSAGE = 48  # Tokens.
_MOST_PIECES = 500
_BATCH = 16


@dataclass(frozen=True)
class Tag:
    gap: int  # Before this token of the message.
    chance: float
    fills: tuple[str, ...]  # The best first.


@dataclass(frozen=True)
class _Passage:
    message: int
    first: int
    words: list[Word]


def passages(message: Message) -> Iterator[range]:
    """Runs of whole sentences that the networks read at once. A sentence too long for that is left out."""
    first = stop = 0
    for sentence in message.sentences:
        if sentence.stop - first > LONGEST_PASSAGE:
            if stop > first:
                yield range(first, stop)
            first = sentence.first if len(sentence.indices) <= LONGEST_PASSAGE else sentence.stop
        stop = sentence.stop
    if stop > first:
        yield range(first, stop)


class TagAndGenerate:
    def __init__(self, folder: Path) -> None:
        with opening(folder, KIND, FORMAT) as manifest:
            self._torch = require("torch", "train")
            require("transformers", "train")
            from tokenizers import Tokenizer

            from tactful.papers.tag_and_generate.networks import Networks

            self._words = ["", *map(str, manifest["words"])]
            self._threshold, self._beam = float(manifest["threshold"]), max(1, int(manifest["beam"]))
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._networks = load_weights(Networks(manifest["sizes"], len(self._words) - 1), folder / WEIGHTS)
        self._lock = threading.Lock()

    def tags(self, messages: Sequence[Message]) -> list[list[Tag]]:
        """For each message, in the order of its text."""
        parts = [
            _Passage(number, part.start, words)
            for number, message in enumerate(messages)
            for part in passages(message)
            if fits(words := to_words(message.tokens[part.start : part.stop], self._tokenizer))
        ]
        parts.sort(key=lambda part: len(part.words))
        # Two passages share the gap between them, and it takes one tag.
        found: list[dict[int, Tag]] = [{} for _ in messages]
        with self._lock, self._torch.inference_mode():
            for start in range(0, len(parts), _BATCH):
                for number, tag in self._tags(parts[start : start + _BATCH]):
                    found[number][tag.gap] = tag
        return [[tags[gap] for gap in sorted(tags)] for tags in found]

    def _tags(self, parts: Sequence[_Passage]) -> Iterator[tuple[int, Tag]]:
        from tactful.papers.tag_and_generate.networks import with_tags

        logits = self._networks.tagger([part.words for part in parts])
        rows = logits.sigmoid().split([len(part.words) + 1 for part in parts])
        placed = [
            (part, gaps)
            for part, row in zip(parts, rows, strict=True)
            if (gaps := {gap: chance for gap, chance in enumerate(row.tolist()) if chance >= self._threshold})
        ]
        if not placed:
            return
        tagged = [with_tags(part.words, list(gaps)) for part, gaps in placed]
        beams = iter(self._networks.generator.search(tagged, self._beam))
        for part, gaps in placed:
            for gap, chance in gaps.items():
                fills = tuple(_joined([self._words[n] for n in fill]) for fill in next(beams))
                yield part.message, Tag(part.first + gap, chance, fills)


def fits(words: Sequence[Word]) -> bool:
    """Whether a passage, with a tag in every gap, is within the networks' positions."""
    return sum(len(word.pieces) + 1 for word in words) < _MOST_PIECES


def _joined(words: Sequence[str]) -> str:
    text = re.sub(r" (?=[,.!?;:)])", "", " ".join(words))
    return re.sub(r"\bi\b(?!\.e)|(?<=[.!?] )[a-z]", lambda match: match.group().upper(), text)
