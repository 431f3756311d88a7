"""Fine-tunes a small language model on (strategy, context, original) triples, as Fu et al. do."""

import random
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from rich.console import Console
from rich.progress import track
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from tactful.errors import TactfulError
from tactful.models import folders
from tactful.papers.politeness_paraphrase import generator
from tactful.rewriting.proposers.markers.problem import QUESTION_FRAMES
from tactful.train.deleted import Deletion, deletions

_BATCH = 16
_CHECKPOINT_STEPS = 100


@dataclass(frozen=True)
class Settings:
    base_model: str = "google/flan-t5-small"
    per_strategy: int = 300
    seed: int = 0
    learning_rate: float = 1e-3


def train_generator(folder: Path, settings: Settings) -> None:
    folders.check_destination(folder, generator.KIND)
    torch.manual_seed(settings.seed)
    try:
        tokenizer = AutoTokenizer.from_pretrained(settings.base_model)
        model = AutoModelForSeq2SeqLM.from_pretrained(settings.base_model, use_safetensors=True)
    except (OSError, ValueError) as error:
        raise TactfulError(
            f"Cannot load {settings.base_model}: {error}. Name a sequence-to-sequence model."
        ) from error
    # One pass cannot overfit, so dropout would only slow it. Frozen embeddings save a third of the work.
    model = model.to(folders.device()).eval()
    for embeddings in (model.get_input_embeddings(), model.get_output_embeddings()):
        embeddings.weight.requires_grad = False
    batches = _batches(settings)
    optimiser = torch.optim.AdamW(
        [weight for weight in model.parameters() if weight.requires_grad], fused=True
    )
    for step, batch in enumerate(track(batches, description="Training", console=Console(stderr=True)), 1):
        share = step / len(batches)
        optimiser.param_groups[0]["lr"] = settings.learning_rate * min(10 * share, 1.02 - share)
        inputs = tokenizer(
            [generator.prompt(example.strategy, example.context) for example in batch],
            text_target=[example.original for example in batch],
            padding=True,
            return_tensors="pt",
        ).to(model.device)
        inputs["labels"][inputs["labels"] == tokenizer.pad_token_id] = -100
        optimiser.zero_grad()
        model(**inputs).loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        if step % _CHECKPOINT_STEPS == 0 or step == len(batches):
            _save(folder, model, tokenizer, {**asdict(settings), "steps": step, "of": len(batches)})


def _batches(settings: Settings) -> list[list[Deletion]]:
    rng = random.Random(settings.seed)
    examples = []
    for strategy, pool in deletions().items():
        if strategy not in QUESTION_FRAMES:
            shuffled = rng.sample(pool, len(pool))
            examples += [shuffled[n % len(pool)] for n in range(settings.per_strategy)]
    examples.sort(key=lambda example: len(example.original) + 15 * rng.random())
    batches = [examples[start : start + _BATCH] for start in range(0, len(examples), _BATCH)]
    rng.shuffle(batches)
    return batches


def _save(folder: Path, model: Any, tokenizer: Any, training: dict[str, Any]) -> None:
    """Each checkpoint is a usable model."""
    with folders.saving(folder, generator.KIND, generator.FORMAT, {"training": training}) as staging:
        model.save_pretrained(staging)
        tokenizer.save_pretrained(staging)
