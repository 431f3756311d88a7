"""The reworder learns to write the good wordings, and to find them likelier than the bad."""

from typing import Any

import torch
from torch.nn.functional import cross_entropy, softplus

from tactful.models.wording import COMMON_PIECES, PADDING, Verdict
from tactful.train.batching import padded
from tactful.train.reworder.batches import UNMARKED, Row
from tactful.train.reworder.network import Network

_SEND = Verdict._fields.index("send")
_OWN_WORDINGS, _PREFERENCE = 0.3, 0.4
_SHARPNESS = 0.3  # Of a preference, per unit of log-probability.


def loss_of(network: Network, batch: list[Row]) -> Any:
    device = network.aims.device
    source = padded([row.source for row in batch], PADDING, device)
    target = padded([target for row in batch for target in row.targets], PADDING, device)
    owners = torch.tensor([n for n, row in enumerate(batch) for _ in row.targets], device=device)
    marks = torch.tensor([mark for row in batch for mark in row.marks], device=device)
    hints = padded([row.hints for row in batch], 0, device)
    states = network(source, hints, torch.tensor([row.aim for row in batch], device=device), target, owners)
    # As when it runs, the model chooses among the common pieces and those at hand.
    common = torch.arange(COMMON_PIECES, device=device)
    offered, real = torch.cat([common, source.flatten(), target.flatten()]).unique(), target != PADDING
    logits, answers = states[real] @ network.pieces[offered].T, torch.searchsorted(offered, target[real])
    if batch[0].marks == [UNMARKED]:
        return cross_entropy(logits, answers, label_smoothing=0.02)
    by_piece = states.new_zeros(real.shape).masked_scatter(
        real, cross_entropy(logits, answers, reduction="none")
    )
    surprises, is_good = by_piece.sum(dim=1), marks == _SEND
    is_better = (owners[:, None] == owners) & is_good[:, None] & ~is_good
    regrets = softplus(_SHARPNESS * (surprises[:, None] - surprises))[is_better]
    on_the_good = surprises[is_good].sum() / real[is_good].sum().clamp(min=1)
    return _OWN_WORDINGS * on_the_good + _PREFERENCE * regrets.sum() / max(1, len(regrets))
