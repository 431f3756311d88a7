"""Polite-RL's model: it writes the next reply from the turns so far."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tactful.errors import require
from tactful.models import folders
from tactful.papers.polite_rl.vocabulary import UNKNOWN, Vocabulary, pieces, word_of, words

KIND = "replier"
FORMAT = 1
END_OF_TURN = "</turn>"  # No text splits into this. It is the first entry of both vocabularies.
_WORDS = "words.json"
_AT_ONCE = 128


@dataclass(frozen=True)
class Replier:
    reads: Vocabulary  # Lower-case words.
    writes: Vocabulary  # Words as spelled, each with its space.
    network: Any
    sizes: dict[str, int]
    lengths: dict[str, int]  # The most words of a `history` that it reads, and of a `reply` that it writes.
    training: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def untrained(
        cls, reads: Vocabulary, writes: Vocabulary, sizes: dict[str, int], lengths: dict[str, int]
    ) -> "Replier":
        require("torch", "train")
        from tactful.papers.polite_rl.replier_network import ReplierNetwork

        word_of_piece = [UNKNOWN, UNKNOWN, *reads.numbers([word_of(piece) for piece in writes.entries])]
        return cls(reads, writes, ReplierNetwork(len(reads), word_of_piece, **sizes), sizes, lengths)

    @classmethod
    def load(cls, folder: Path) -> "Replier":
        with folders.opening(folder, KIND, FORMAT) as manifest:
            listed = json.loads((folder / _WORDS).read_bytes())
            lengths = {name: max(int(manifest["lengths"][name]), 1) for name in ("history", "reply")}
            reads, writes = Vocabulary(listed["reads"]), Vocabulary(listed["writes"])
            replier = cls.untrained(reads, writes, manifest["sizes"], lengths)
            folders.load_weights(replier.network, folder / folders.WEIGHTS)
            replier.training.update(manifest["training"])
        return replier

    def save(self, folder: Path) -> None:
        content = {"sizes": self.sizes, "lengths": self.lengths, "training": self.training}
        with folders.saving(folder, KIND, FORMAT, content) as staging:
            listed = {"reads": self.reads.entries, "writes": self.writes.entries}
            (staging / _WORDS).write_text(json.dumps(listed), encoding="utf-8")
            folders.save_weights(self.network, staging / folders.WEIGHTS)

    def replies(self, histories: Sequence[Sequence[str]]) -> list[str]:
        """A reply to each history, whose last turn is the customer's."""
        found: list[str] = []
        with require("torch", "train").no_grad():
            for start in range(0, len(histories), _AT_ONCE):
                rows = [self.history_numbers(history) for history in histories[start : start + _AT_ONCE]]
                found += map(self.text, self.network.write(self.network.read(rows), self.lengths["reply"]))
        return found

    def history_numbers(self, history: Sequence[str]) -> list[int]:
        joined: list[str] = []
        for turn in reversed(history or [""]):
            joined = [*words(turn), END_OF_TURN, *joined]
            if len(joined) >= self.lengths["history"]:
                break
        return self.reads.numbers(joined[-self.lengths["history"] :])

    def reply_numbers(self, reply: str) -> list[int]:
        return self.writes.numbers([*pieces(reply), END_OF_TURN][: self.lengths["reply"]])

    def text(self, numbers: Sequence[int]) -> str:
        return "".join(piece for piece in map(self.writes.entry, numbers) if piece != END_OF_TURN).strip()
