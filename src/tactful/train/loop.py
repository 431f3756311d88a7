"""The training loop that the shipped models share, with checkpoints to resume from."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import torch
from rich.console import Console
from rich.progress import Progress
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from tactful._storage import atomic_path
from tactful.errors import TactfulError
from tactful.train import eight_bit

Batch = TypeVar("Batch")

WEIGHTS = "weights.safetensors"
_CHECKPOINT = "checkpoint.safetensors"
_CHECKPOINT_SECONDS = 240
_LONG_RUN = 100  # Steps.
_WARM_UP = 0.04
_NEW_WEIGHTS_BOOST = 8


@dataclass(frozen=True)
class Settings:
    learning_rate: float
    epochs: int = 1
    seed: int = 0
    limit: int | None = None  # Examples per epoch, for a quick trial.
    final_rate: float = 0.0  # As a share of the learning rate. Above zero for a run that will be continued.


def fit(
    network: Any,
    batches: Sequence[Batch],
    loss_of: Callable[[Any, Batch], Any],
    settings: Settings,
    folder: Path,
) -> None:
    """Train, going on from the folder's checkpoint if a run was interrupted.

    The network's `body` is pretrained. Its other weights are new, and learn faster.
    """
    console = Console(stderr=True)
    folder.mkdir(parents=True, exist_ok=True)
    network.to("cuda" if torch.cuda.is_available() else "cpu").train()
    optimiser = _optimiser(network)
    checkpoint, run = folder / _CHECKPOINT, f"{settings}, {len(batches)} batches"
    done = _restore(checkpoint, network, optimiser, run) if checkpoint.exists() else 0
    losses, saved_at = [], time.monotonic()
    with products(network, len(batches)), Progress(console=console) as progress:
        for step in progress.track(range(done, len(batches)), description="Training"):
            share = (step + 1) / len(batches)
            rate = min(share / _WARM_UP, 1.01 - share * (1 - settings.final_rate))
            for group in optimiser.param_groups:
                group["lr"] = settings.learning_rate * group["boost"] * rate
            loss = loss_of(network, batches[step])
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
            optimiser.step()
            losses.append(loss.item())
            if time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                _save(checkpoint, network, optimiser, run, step + 1)
                console.print(f"Step {step + 1} of {len(batches)}: loss {sum(losses) / len(losses):.3f}")
                losses, saved_at = [], time.monotonic()
    network.cpu().eval()
    with atomic_path(folder / WEIGHTS) as partial:
        save_file(_tensors(network), partial)
    checkpoint.unlink(missing_ok=True)


def products(network: Any, steps: int) -> AbstractContextManager[None]:
    is_worth_compiling = steps >= _LONG_RUN and eight_bit.is_faster()
    return eight_bit.eight_bit_products(network) if is_worth_compiling else nullcontext()


def _tensors(network: Any) -> dict[str, Any]:
    """Copies, since tied weights cannot be saved as they are."""
    return {name: weight.clone() for name, weight in network.state_dict().items()}


def _optimiser(network: Any) -> Any:
    learning = [(name, weight) for name, weight in network.named_parameters() if weight.requires_grad]
    groups = [
        {"params": [weight for name, weight in learning if name.startswith("body.")], "boost": 1},
        {"params": [w for name, w in learning if not name.startswith("body.")], "boost": _NEW_WEIGHTS_BOOST},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def _save(path: Path, network: Any, optimiser: Any, run: str, step: int) -> None:
    moments = optimiser.state_dict()["state"]
    tensors = {f"optimiser/{n}/{key}": value for n, state in moments.items() for key, value in state.items()}
    with atomic_path(path) as partial:
        save_file(_tensors(network) | tensors, partial, {"step": str(step), "run": run})


def _restore(path: Path, network: Any, optimiser: Any, run: str) -> int:
    with safe_open(path, "pt") as file:
        saved = file.metadata()
    if saved.get("run") != run:
        raise TactfulError(f"{path} is from a run with other data or settings. Use those, or delete it.")
    tensors = load_file(path)
    state = optimiser.state_dict()
    for name in [name for name in tensors if name.startswith("optimiser/")]:
        _, number, key = name.split("/")
        state["state"].setdefault(int(number), {})[key] = tensors.pop(name)
    network.load_state_dict(tensors)
    optimiser.load_state_dict(state)
    return int(saved["step"])
