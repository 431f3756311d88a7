"""Tunes a language model with LoRA to write a message's intent."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from tactful.errors import TactfulError, require
from tactful.intents.generative import GenerativeClassifier, add_adapter
from tactful.intents.language_model import LanguageModel

BATCH = 8
_SORTED_BATCHES = 6
_LARGE = 1_000_000_000


def train_lora(
    examples: Sequence[tuple[str, str]],
    base: str,
    epochs: float,
    seed: int = 0,
    on_step: Callable[[int, int, float], None] = lambda step, steps, loss: None,
) -> GenerativeClassifier:
    torch = require("torch", "train")
    model = LanguageModel(base)
    classifier = GenerativeClassifier(model, sorted({intent for _, intent in examples}))
    rate = 2e-4 if model.network.num_parameters() > _LARGE else 1e-3
    torch.manual_seed(seed)
    add_adapter(model)
    weights = [each for each in model.network.parameters() if each.requires_grad]
    optimiser = torch.optim.AdamW(weights, lr=rate, betas=(0.9, 0.98), weight_decay=0.0)
    rows = [(classifier.row(text), classifier.answers[intent]) for text, intent in examples]
    steps = math.ceil(epochs * len(rows) / BATCH)
    warm_up = steps // 20 + 1
    lengths = [len(row) for row, _ in rows]
    for step, batch in enumerate(islice(_batches(lengths, random.Random(seed)), steps)):
        optimiser.param_groups[0]["lr"] = rate * min(
            (step + 1) / warm_up, (steps - step) / (steps - warm_up + 1)
        )
        try:
            loss = model.loss(classifier.prefix, [rows[n][0] for n in batch], [rows[n][1] for n in batch])
            loss.backward()
        except torch.OutOfMemoryError as error:
            raise TactfulError(
                f"The GPU has too little memory to tune '{base}'. Name a smaller model."
            ) from error
        if not math.isfinite(loss.item()):
            raise TactfulError(f"Tuning '{base}' diverged at step {step + 1}. Try another --seed or model.")
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        on_step(step + 1, steps, loss.item())
    return classifier


def _batches(lengths: Sequence[int], chance: random.Random) -> Iterator[list[int]]:
    """Endless epochs. A batch holds rows of like length, so that little of it is padding."""
    pool: list[int] = []
    size = BATCH * _SORTED_BATCHES
    while True:
        while len(pool) < size:
            pool += chance.sample(range(len(lengths)), len(lengths))
        rows, pool = sorted(pool[:size], key=lengths.__getitem__), pool[size:]
        for start in chance.sample(range(0, size, BATCH), _SORTED_BATCHES):
            yield rows[start : start + BATCH]
