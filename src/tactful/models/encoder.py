"""Runs the encoder with ONNX Runtime, a sentence at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tactful._lazy import lazy
from tactful.errors import TactfulError
from tactful.models.heads import Floats, head_labels, pooled_politeness, sigmoid, softmax
from tactful.models.pieces import ACTS, STINGS, TAGS, TRAITS, TROUBLES, WINDOW, Word, flatten, to_words
from tactful.models.sessions import open_session, wants_gpu
from tactful.models.shipped import WEIGHTS, chosen_folder, opening, read_manifest, read_vocabulary
from tactful.strategies.catalogue import paper_strategies
from tactful.text.message import Message
from tactful.text.tokens import PROTECTED, Token

FORMAT = 2
GRAPH = "encoder.onnx"
SHIPPED = WEIGHTS


class Reading(NamedTuple):
    """The heads' outputs for one sentence, which are the same wherever it stands."""

    size: int  # Word pieces.
    scores: Floats
    traits: Floats  # Chances, in the order of TRAITS.
    stings: Floats
    pooling: Floats
    tags: Floats  # From here on, one row per token.
    acts: Floats
    troubles: Floats
    sites: Floats  # With a row before for "not here", and a row after for the end.

    def trait(self, name: str) -> float:
        return float(self.traits[TRAITS.index(name)])

    def trouble(self, name: str) -> list[float]:
        """For each token, the chance that a rewrite would change it to mend this."""
        return list(sigmoid(self.troubles[:, TROUBLES.index(name)]).tolist())

    @property
    def sting(self) -> str:
        """The likeliest kind, if it stings."""
        return STINGS[int(self.stings.argmax())]


@dataclass(frozen=True)
class Encoding:
    """A message's sentences as the encoder read them. An index is a token's, in the whole message."""

    tokens: Sequence[Token]
    sentences: tuple[Reading, ...]

    @lazy
    def scores(self) -> list[float]:
        """The message's, in the order of MEASURES."""
        if len(self.sentences) == 1:
            return list(self.sentences[0].scores.tolist())
        sizes, scores, traits, _, pooling = map(np.array, list(zip(*self.sentences, strict=True))[:5])
        politeness = pooled_politeness(scores[:, 0], traits[:, TRAITS.index("sting")], pooling)
        return [politeness, *(sizes @ scores[:, 1:] / sizes.sum()).tolist()]

    @lazy
    def tags(self) -> tuple[str, ...]:
        guesses = [guess for sentence in self.sentences for guess in sentence.tags.argmax(axis=1).tolist()]
        return tuple(map(_tag, self.tokens, guesses))

    @lazy
    def acts(self) -> Floats:
        return softmax(np.concatenate([sentence.acts for sentence in self.sentences]), axis=1)

    @lazy
    def _sites(self) -> Floats:
        chances = [softmax(sentence.sites, axis=0)[1:] for sentence in self.sentences]
        return np.concatenate([*(rows[:-1] for rows in chances), chances[-1][-1:]])

    def act(self, index: int, name: str) -> float:
        return float(self.acts[index, ACTS.index(name)])

    def site(self, index: int, strategy: str) -> float:
        """The chance that a strategy goes before a token or, one past the last, at the end."""
        return float(self._sites[index, paper_strategies().index(strategy)])


class Encoder:
    """Safe across threads. Each sentence runs alone, since a batch would share its quantisation scale."""

    def __init__(self, folder: Path) -> None:
        stored = read_manifest("encoder", folder, FORMAT).get("heads")
        labels = head_labels()
        self._heads = [
            name for name in labels if isinstance(stored, dict) and stored.get(name) == labels[name]
        ]
        is_whole = len(self._heads) == len(labels)
        if not self._heads or (folder == SHIPPED and not is_whole):
            raise TactfulError(f"The encoder in {folder} has other heads than expected. Train it again.")
        self._rest = None if is_whole else _load(SHIPPED)
        on_gpu = wants_gpu()
        with opening("encoder", folder):
            self._tokenizer = read_vocabulary(folder)
            self._session = open_session(folder / GRAPH, on_gpu)
        # The candidate rewrites of a message share most of their sentences.
        self._read = lru_cache(maxsize=2048)(self._read_sentence)

    def encode(self, message: Message) -> Encoding:
        words = to_words(message.tokens, self._tokenizer)
        readings = (self._read(tuple(words[s.first : s.stop])) for s in message.sentences)
        return Encoding(message.tokens, tuple(readings))

    def knows(self, word: str) -> bool:
        """Whether a lower-case word is common enough to be in the vocabulary whole."""
        return self._tokenizer.token_to_id(word) is not None

    def _read_sentence(self, words: tuple[Word, ...]) -> Reading:
        parts = [self._read_window(window) for window in _windows(words)]
        if len(parts) == 1:
            return parts[0]
        sizes = np.array([part.size for part in parts], dtype=np.float32)
        worst = max(parts, key=lambda part: part.trait("sting"))
        return Reading(
            int(sizes.sum()),
            sizes @ np.array([part.scores for part in parts]) / sizes.sum(),
            np.max([part.traits for part in parts], axis=0),
            worst.stings,
            worst.pooling,
            np.concatenate([part.tags for part in parts]),
            np.concatenate([part.acts for part in parts]),
            np.concatenate([part.troubles for part in parts]),
            np.concatenate([parts[0].sites[:1], *(part.sites[1:-1] for part in parts), parts[-1].sites[-1:]]),
        )

    def _read_window(self, words: Sequence[Word]) -> Reading:
        pieces, shapes, starts = flatten(words)
        heads = self._run(np.array([pieces], dtype=np.int64), np.array([shapes], dtype=np.int64))
        size, firsts = len(pieces) - 2, np.array(starts[:-1])
        scores, traits, stings, pooling = (
            heads[name][0, 1:-1].sum(axis=0) / size for name in ("scores", "traits", "stings", "pooling")
        )
        tags, acts, troubles = (heads[name][0, firsts] for name in ("tags", "acts", "troubles"))
        sites = heads["sites"][0, [0, *starts]]
        return Reading(size, scores, sigmoid(traits), stings, pooling, tags, acts, troubles, sites)

    def _run(self, pieces: np.ndarray, shapes: np.ndarray) -> dict[str, Floats]:
        """A folder gives the heads that it has, and the shipped encoder the rest."""
        outputs = self._session.run(self._heads, {"pieces": pieces, "shapes": shapes})
        own = dict(zip(self._heads, outputs, strict=True))
        return self._rest._run(pieces, shapes) | own if self._rest else own


def default_encoder() -> Encoder:
    """The shipped encoder, or the one in the folder that TACTFUL_ENCODER names."""
    return _load(chosen_folder("encoder", SHIPPED))


@cache
def _load(folder: Path) -> Encoder:
    return Encoder(folder)


def _windows(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """A sentence too long for one pass is cut between words."""
    first = used = 0
    for index, word in enumerate(words):
        if used + len(word.pieces) > WINDOW - 2:
            yield words[first:index]
            first, used = index, 0
        used += len(word.pieces)
    yield words[first:]


def _tag(token: Token, guess: int) -> str:
    """The head is trained on words alone."""
    if token.is_word:
        return TAGS[guess]
    return "noun" if token.norm == PROTECTED else "number" if token.kind == "number" else "other"
