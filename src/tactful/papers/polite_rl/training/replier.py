"""Polite-RL: likelihood alone, then likelihood + beta x policy gradient on the classifier's score."""

import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import torch

from tactful.models import folders
from tactful.papers.polite_rl.classifier import PolitenessClassifier
from tactful.papers.polite_rl.replier import END_OF_TURN, Replier
from tactful.papers.polite_rl.training.batches import batches
from tactful.papers.polite_rl.training.dialogs import Example
from tactful.papers.polite_rl.training.embeddings import start_from, vectors_of
from tactful.papers.polite_rl.vocabulary import Vocabulary, pieces, word_of, words

Numbered = tuple[list[int], list[int]]
Report = Callable[[str], None]

BASELINE = 0.5
NO_REWARD = (0.2, 0.8)
_LIKELIHOOD_RATE, _POLICY_RATE = 6e-3, 1e-3
_PATIENCE = 300  # Steps without a better held-out loss.
_FEWEST_WORDS, _MOST_WORDS = 1500, 20_000
_LONGEST_REPLY = 120


@dataclass(frozen=True)
class Sizes:
    hidden: int = 128
    encoder_layers: int = 1
    decoder_layers: int = 1
    history_words: int = 32


def new_replier(
    examples: Sequence[Example], classifier: PolitenessClassifier, sizes: Sizes, seed: int
) -> Replier:
    """An untrained replier for these examples. It starts from the classifier's word vectors."""
    torch.manual_seed(seed)
    replies = [pieces(example.reply) for example in examples]
    writes = _vocabulary(Counter(piece for reply in replies for piece in reply))
    turns = dict.fromkeys(turn for example in examples for turn in example.history)
    heard = _vocabulary(Counter(word for turn in turns for word in words(turn)))
    reads = Vocabulary([*heard.entries, *map(word_of, writes.entries)])
    vectors = vectors_of(classifier)
    shape = {
        "dimensions": vectors.matrix.shape[1],
        "hidden": sizes.hidden,
        "encoder_layers": sizes.encoder_layers,
        "decoder_layers": sizes.decoder_layers,
    }
    nearly_longest = sorted(map(len, replies))[int(0.98 * len(replies))]
    lengths = {"history": sizes.history_words, "reply": min(nearly_longest + 2, _LONGEST_REPLY)}
    replier = Replier.untrained(reads, writes, shape, lengths)
    start_from(replier.network.embedding, reads, vectors)
    replier.network.to(folders.device())
    return replier


def default_epochs(examples: int) -> int:
    """A small file needs more passes for the same number of steps."""
    return min(max(round(160_000 / examples), 3), 100)


def likelihood_stage(
    replier: Replier,
    training: Sequence[Example],
    held_out: Sequence[Example],
    *,
    epochs: int,
    batch_size: int,
    seed: int,
    checkpoint: Callable[[], None],
    notify: Report,
) -> None:
    """Leaves the weights of the epoch with the best held-out loss. Each new best is a checkpoint."""
    torch.manual_seed(seed)
    rng, network = random.Random(seed), replier.network
    numbered, numbered_held_out = _numbered(replier, training), _numbered(replier, held_out)
    # Wide or deep networks do not bear the rate that suits the small one.
    rate = _LIKELIHOOD_RATE * min(1, 128 / replier.sizes["hidden"]) / replier.sizes["decoder_layers"] ** 0.5
    optimiser = torch.optim.Adam(network.parameters(), rate, fused=True)
    steps, scale = epochs * math.ceil(len(numbered) / batch_size), _words_per_batch(numbered, batch_size)
    step, best, best_step, best_weights = 0, math.inf, 0, network.state_dict()
    for epoch in range(1, epochs + 1):
        network.train()
        for batch in batches(numbered, batch_size, _length, rng):
            optimiser.param_groups[0]["lr"] = rate * min(1, 2 * (1 - step / steps))
            histories, replies = zip(*batch, strict=True)
            _descend(network, optimiser, network.surprise(network.read(histories), replies).sum() / scale)
            step += 1
        perplexity = _perplexity(network.eval(), numbered_held_out)
        notify(f"Likelihood, epoch {epoch} of {epochs}: held-out perplexity {perplexity:.2f}.")
        if perplexity < best:
            best, best_step = perplexity, step
            best_weights = {name: tensor.clone() for name, tensor in network.state_dict().items()}
            replier.training["likelihood"] = {
                "examples": len(training),
                "kept_epoch": epoch,
                "batch_size": batch_size,
                "seed": seed,
                "held_out_perplexity": round(perplexity, 2),
            }
            checkpoint()
        elif step - best_step >= _PATIENCE:
            break
    network.load_state_dict(best_weights)


def policy_stage(
    replier: Replier,
    training: Sequence[Example],
    classifier: PolitenessClassifier,
    *,
    beta: float,
    epochs: float,
    batch_size: int,
    seed: int,
    checkpoint: Callable[[], None],
    notify: Report,
) -> None:
    """`epochs` may be a fraction. There is a checkpoint after each pass and at the end."""
    torch.manual_seed(seed)
    rng, network = random.Random(seed), replier.network
    numbered = _numbered(replier, training)
    optimiser = torch.optim.Adam(network.parameters(), _POLICY_RATE, fused=True)
    steps, step = math.ceil(epochs * len(numbered) / batch_size), 0
    scale = _words_per_batch(numbered, batch_size)
    while step < steps:
        network.train()
        sampled: list[float] = []
        for batch in batches(numbered, batch_size, _length, rng)[: steps - step]:
            histories, replies = zip(*batch, strict=True)
            reading = network.read(histories)
            samples = network.write(reading, replier.lengths["reply"], sample=True)
            scores = classifier.probabilities(map(replier.text, samples))
            policy = policy_loss(network, reading, samples, scores)
            _descend(network, optimiser, (network.surprise(reading, replies).sum() + beta * policy) / scale)
            sampled += scores
            step += 1
        network.eval()
        notify(f"Policy, step {step} of {steps}: sampled replies score {100 * fmean(sampled):.1f} of 100.")
        replier.training["policy"] = {"beta": beta, "steps": step, "batch_size": batch_size, "seed": seed}
        checkpoint()


def advantage(score: float) -> float:
    return 0.0 if NO_REWARD[0] < score < NO_REWARD[1] else score - BASELINE


def policy_loss(network: Any, reading: Any, samples: Sequence[list[int]], scores: Sequence[float]) -> Any:
    """REINFORCE, summed over words as the likelihood is, so that beta weighs like against like."""
    rows = [row for row, score in enumerate(scores) if advantage(score)]
    if not rows:
        return 0.0
    surprise = network.surprise(reading.of(rows), [samples[row] for row in rows], as_written=True)
    return surprise @ surprise.new_tensor([advantage(scores[row]) for row in rows])


def _words_per_batch(numbered: Sequence[Numbered], batch_size: int) -> float:
    """Batches hold replies of like length, so dividing by a batch's own words would favour short ones."""
    return batch_size * fmean(len(reply) for _, reply in numbered)


def _perplexity(network: Any, numbered: Sequence[Numbered]) -> float:
    total = 0.0
    with torch.no_grad():
        for batch in batches(numbered, 96, _length, random.Random(0)):
            histories, replies = zip(*batch, strict=True)
            total += network.surprise(network.read(histories), replies).sum().item()
    return math.exp(total / sum(len(reply) for _, reply in numbered))


def _descend(network: Any, optimiser: Any, loss: Any) -> None:
    optimiser.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
    optimiser.step()


def _vocabulary(counts: Counter[str]) -> Vocabulary:
    """Words seen once are left out, except from a small file, where they are most of it."""
    ranked = enumerate(counts.most_common(_MOST_WORDS))
    return Vocabulary([END_OF_TURN, *(word for rank, (word, n) in ranked if n > 1 or rank < _FEWEST_WORDS)])


def _numbered(replier: Replier, examples: Sequence[Example]) -> list[Numbered]:
    return [(replier.history_numbers(each.history), replier.reply_numbers(each.reply)) for each in examples]


def _length(numbered: Numbered) -> int:
    history, reply = numbered
    return len(history) + 2 * len(reply)
