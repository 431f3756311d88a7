"""The training loop, with checkpoints, and the folder that it leaves."""

import random
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from rich.console import Console
from rich.progress import Progress
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer

from tactful._storage import atomic_path, write_document
from tactful.datasets.registry import sources
from tactful.errors import TactfulError
from tactful.models import encoder
from tactful.train.encoder import labelled, learners, synthetic
from tactful.train.encoder.batches import Row, batched, loss_of, to_row
from tactful.train.encoder.examples import Example
from tactful.train.encoder.network import BASE_MODEL, Network, export
from tactful.train.encoder.tagging import Tagger

_CHECKPOINT_STEPS = 300
_WARM_UP = 0.05


@dataclass(frozen=True)
class Settings:
    epochs: int = 3
    seed: int = 0
    learning_rate: float = 1.5e-4
    limit: int | None = None  # Examples per epoch, for a quick trial.


def train_encoder(folder: Path, settings: Settings, start_from: Path | None = None) -> Network:
    """Train into `folder`, going on from its checkpoint if an earlier run was interrupted."""
    console = Console(stderr=True)
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(settings.seed)
    tokenizer = Tokenizer.from_pretrained(BASE_MODEL)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    network: Network = Network().to("cuda" if torch.cuda.is_available() else "cpu").train()
    start = _starting_weights(start_from) if start_from else None
    if start:
        network.load_state_dict(start)
    with console.status("Preparing examples"):
        tagger = Tagger()
        batches = [
            batch for epoch in range(settings.epochs) for batch in _epoch(epoch, settings, tokenizer, tagger)
        ]
    optimiser = _optimiser(network)
    checkpoint = folder / "checkpoint.safetensors"
    done = _restore(checkpoint, network, optimiser, settings) if checkpoint.exists() else 0
    losses = []
    with Progress(console=console) as progress:
        for step in progress.track(range(done, len(batches)), description="Training"):
            share = (step + 1) / len(batches)
            for group in optimiser.param_groups:
                group["lr"] = settings.learning_rate * group["boost"] * min(share / _WARM_UP, 1.01 - share)
            loss = loss_of(network, batches[step])
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimiser.step()
            losses.append(loss.item())
            if (step + 1) % _CHECKPOINT_STEPS == 0:
                _save(checkpoint, network, optimiser, settings, step + 1)
                console.print(f"Step {step + 1} of {len(batches)}: loss {sum(losses) / len(losses):.3f}")
                losses.clear()
    network.cpu()
    if start:
        # More passes overfit the small rated sets. Halfway back keeps what is new, and undoes most of that.
        network.load_state_dict(
            {name: (weight + start[name]) / 2 for name, weight in network.state_dict().items()}
        )
    write_model(folder, network, tokenizer, asdict(settings) | {"continued": bool(start)})
    checkpoint.unlink(missing_ok=True)
    return network


def write_model(folder: Path, network: Network, tokenizer: Tokenizer, training: dict[str, Any]) -> None:
    with atomic_path(folder / "weights.safetensors") as partial:
        save_file(network.state_dict(), partial)
    with atomic_path(folder / encoder.GRAPH) as partial:
        export(network, partial)
    with atomic_path(folder / encoder.VOCABULARY) as partial:
        tokenizer.save(str(partial), pretty=False)
    manifest = {
        "base_model": BASE_MODEL,
        "licence": "CC BY-SA 4.0",
        "sources": {s.name: f"{s.credit}; {s.licence}" for s in sources().values() if s.open},
        "training": training,
        "heads": encoder.head_labels(),
    }
    write_document(folder / encoder.MANIFEST, "encoder", encoder.FORMAT, manifest)


def _starting_weights(folder: Path) -> dict[str, Any]:
    if not (folder / "weights.safetensors").is_file():
        raise TactfulError(
            f"{folder} has no weights.safetensors. Name a folder made by `tactful train encoder`."
        )
    weights: dict[str, Any] = load_file(folder / "weights.safetensors")
    return weights


def _epoch(epoch: int, settings: Settings, tokenizer: Tokenizer, tagger: Tagger) -> list[list[Row]]:
    """Each epoch draws its own sample of the large corpora and of the synthetic examples."""
    rng = random.Random(f"{settings.seed}/{epoch}")
    structural = [*labelled.labelled_acts(), *labelled.written_acts(), *synthetic.deleted_markers(rng)]
    for example in structural:
        example.case = rng.choices(["", "lower", "upper"], [0.8, 0.13, 0.07])[0]
    examples: list[Example] = [
        *structural,
        *labelled.human_rated(rng),
        *labelled.model_labelled(),
        *labelled.written(),
        *synthetic.request_ladders(rng),
        *synthetic.detoxified_pairs(rng),
        *synthetic.wrapped_abuse(rng),
        *learners.learner_errors(rng),
    ]
    examples = rng.sample(examples, min(len(examples), settings.limit or len(examples)))
    tagger.learn(example.text for example in examples if example.tagged)
    rows = (
        to_row(example, tokenizer, tagger.tags[example.text] if example.tagged else {})
        for example in examples
    )
    return batched([row for row in rows if row], rng)


def _optimiser(network: Network) -> Any:
    groups = [
        {"params": [weight for weight in network.body.parameters() if weight.requires_grad], "boost": 1},
        {"params": [*network.heads.parameters(), *network.shapes.parameters()], "boost": 8},
    ]
    return torch.optim.AdamW(groups, weight_decay=0.01, fused=True)


def _save(path: Path, network: Network, optimiser: Any, settings: Settings, step: int) -> None:
    moments = optimiser.state_dict()["state"]
    tensors = {f"optimiser/{n}/{key}": value for n, state in moments.items() for key, value in state.items()}
    with atomic_path(path) as partial:
        save_file(network.state_dict() | tensors, partial, {"step": str(step), "settings": repr(settings)})


def _restore(path: Path, network: Network, optimiser: Any, settings: Settings) -> int:
    with safe_open(path, "pt") as file:
        saved = file.metadata()
    if saved["settings"] != repr(settings):
        raise TactfulError(
            f"{path} is from a run with {saved['settings']}. Use those settings, or delete it."
        )
    tensors = load_file(path)
    state = optimiser.state_dict()
    for name in [name for name in tensors if name.startswith("optimiser/")]:
        _, number, key = name.split("/")
        state["state"].setdefault(int(number), {})[key] = tensors.pop(name)
    network.load_state_dict(tensors)
    optimiser.load_state_dict(state)
    return int(saved["step"])
