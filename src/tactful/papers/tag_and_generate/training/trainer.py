"""Trains the tagger to say where markers were taken out, and the generator to write them again."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from rich.console import Console
from rich.progress import track
from tokenizers import Tokenizer

from tactful.bots.style_markers import Gram
from tactful.errors import TactfulError
from tactful.models import encoder
from tactful.models.folders import WEIGHTS, device, save_weights, saving
from tactful.models.pieces import Word, to_words
from tactful.papers.tag_and_generate.model import FORMAT, KIND, TOKENIZER, fits, passages
from tactful.papers.tag_and_generate.networks import LONGEST_FILL, Networks, with_tags
from tactful.papers.tag_and_generate.training.markers import take_markers
from tactful.papers.tag_and_generate.training.settings import Settings
from tactful.papers.tag_and_generate.training.start import starting_networks
from tactful.text.message import Message

_BATCH = 32
_MOST_HELD_OUT = 300
_LEAST_TAGGED = 20
_MARKERS_LISTED = 30


@dataclass(frozen=True)
class _Example:
    words: list[Word]  # Without the markers.
    fills: dict[int, list[str]]


def train(
    folder: Path,
    polite: Sequence[Message],
    chances: Mapping[Gram, float],
    settings: Settings,
    source: Mapping[str, Any],
) -> dict[str, Any]:
    """Save a model in `folder`, and return its figures on the polite text that was held out."""
    torch.manual_seed(settings.seed)
    tokenizer = Tokenizer.from_file(str(encoder.SHIPPED / TOKENIZER))
    batches, held_out = _examples(polite, chances, tokenizer, settings)
    uses = Counter(
        word for batch in batches for example in batch for fill in example.fills.values() for word in fill
    )
    if sum(bool(example.fills) for batch in batches for example in batch) < _LEAST_TAGGED:
        raise TactfulError(
            "The polite replies hold too few markers to learn from. Give more replies, or raise "
            "--max-examples."
        )
    words = [word for word, _ in uses.most_common()]
    networks, sizes = starting_networks(settings, uses, tokenizer)
    numbers = {word: number for number, word in enumerate(words, 1)}
    _fit(networks.to(device()), batches, numbers, 3e-4 if settings.base_model else 0.2 / sizes["hidden_size"])
    with torch.inference_mode():
        threshold, figures = _judge(networks.eval(), held_out, numbers, settings.beam)
    figures |= {"examples": sum(map(len, batches)), "markers": len(chances)}
    content = {
        "sizes": sizes,
        "threshold": threshold,
        "beam": settings.beam,
        "training": {**source, **asdict(settings), **figures},
        "commonest_fills": _commonest_fills(batches),
        "words": words,
    }
    with saving(folder, KIND, FORMAT, content) as staging:
        save_weights(networks, staging / WEIGHTS)
        tokenizer.save(str(staging / TOKENIZER))
    return figures


def _examples(
    polite: Sequence[Message], chances: Mapping[Gram, float], tokenizer: Tokenizer, settings: Settings
) -> tuple[list[list[_Example]], list[_Example]]:
    """Batches of like length, and the examples held out."""
    rng = random.Random(settings.seed)
    texts = [message.tokens[part.start : part.stop] for message in polite for part in passages(message)]
    rng.shuffle(texts)
    held = min(_MOST_HELD_OUT, len(texts) // 10)
    held_out, texts = texts[:held], texts[held:]
    stream = [tokens for _ in range(settings.epochs) for tokens in rng.sample(texts, len(texts))]

    def example_of(tokens: Any) -> _Example:
        tagged = take_markers([token.norm for token in tokens], chances, rng)
        fills = {gap: fill[:LONGEST_FILL] for gap, fill in tagged.fills.items()}
        return _Example(to_words([tokens[index] for index in tagged.kept], tokenizer), fills)

    examples = [e for e in map(example_of, stream[: settings.max_examples or None]) if fits(e.words)]
    examples.sort(key=lambda example: sum(len(word.pieces) for word in example.words) + 2 * rng.random())
    batches = _batched(examples)
    rng.shuffle(batches)
    return batches, [example for example in map(example_of, held_out) if fits(example.words)]


def _batched(examples: list[_Example]) -> list[list[_Example]]:
    return [examples[start : start + _BATCH] for start in range(0, len(examples), _BATCH)]


def _fit(networks: Networks, batches: list[list[_Example]], numbers: Mapping[str, int], rate: float) -> None:
    weights = {name: weight for name, weight in networks.named_parameters() if weight.requires_grad}
    bodies = [weight for name, weight in weights.items() if ".bert." in name]
    heads = [weight for name, weight in weights.items() if ".bert." not in name]
    optimiser = torch.optim.AdamW(
        [{"params": bodies, "lr": rate}, {"params": heads, "lr": max(rate, 1e-3)}], fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(10 * (step + 1) / len(batches), 1 - step / len(batches))
    )
    for batch in track(batches, description="Training", console=Console(stderr=True)):
        optimiser.zero_grad()
        logits = networks.tagger([example.words for example in batch])
        torch.nn.functional.binary_cross_entropy_with_logits(logits, _truth(batch).to(logits)).backward()
        if tagged := [example for example in batch if example.fills]:
            fills = [[numbers[word] for word in fill] for e in tagged for fill in e.fills.values()]
            networks.generator.loss([with_tags(e.words, list(e.fills)) for e in tagged], fills).backward()
        for network in networks.children():
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()


def _truth(examples: Sequence[_Example]) -> torch.Tensor:
    return torch.tensor([gap in e.fills for e in examples for gap in range(len(e.words) + 1)])


def _judge(
    networks: Networks, examples: list[_Example], numbers: Mapping[str, int], beam: int
) -> tuple[float, dict[str, Any]]:
    """The threshold is the one at which the tagger places as many tags as there were."""
    tagged = [example for example in examples if example.fills]
    if not tagged:
        return 0.5, {"held_out_tags": 0}
    chances = torch.cat([networks.tagger([e.words for e in batch]) for batch in _batched(examples)]).sigmoid()
    truth = _truth(examples).to(chances.device)
    placed = chances.topk(int(truth.sum()))
    exact = 0
    for batch in _batched(tagged):
        beams = networks.generator.search([with_tags(e.words, list(e.fills)) for e in batch], beam)
        wanted = [[numbers.get(word) for word in fill] for e in batch for fill in e.fills.values()]
        exact += sum(fills[0] == fill for fills, fill in zip(beams, wanted, strict=True))
    return min(0.5, float(placed.values[-1])), {
        "held_out_tags": int(truth.sum()),
        "tags_found": round(float(truth[placed.indices].float().mean()), 3),
        "fills_exact": round(exact / int(truth.sum()), 3),
    }


def _commonest_fills(batches: list[list[_Example]]) -> list[str]:
    fills = Counter(" ".join(fill) for batch in batches for e in batch for fill in e.fills.values())
    return [fill for fill, _ in fills.most_common(_MARKERS_LISTED)]
