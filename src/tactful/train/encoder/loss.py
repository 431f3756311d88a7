"""The loss of a batch of rows, over all heads."""

from typing import Any

import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, one_hot

from tactful.models.heads import MOST_DRAG, MOST_LIFT, STING_ALLOWANCE
from tactful.models.pieces import TRAITS
from tactful.train.batching import padded
from tactful.train.encoder.network import Network
from tactful.train.encoder.rows import Row

_WEIGHTS = {"tags": 0.03, "acts": 0.6, "sites": 0.12, "traits": 0.5, "troubles": 0.08, "stings": 0.12}
_NEVER = -1e4


def loss_of(network: Network, rows: list[Row]) -> Any:
    device = network.heads.weight.device

    def column(name: str, filler: int) -> Any:
        return padded([getattr(row, name) for row in rows], filler, device)

    def labels(name: str) -> list[Any]:
        found = [(number, *label) for number, row in enumerate(rows) for label in getattr(row, name)]
        return [torch.tensor(values, device=device) for values in zip(*found, strict=True)]

    pieces, positions, sentences = column("pieces", 0), column("positions", 0), column("sentences", -1)
    scores, tags, acts, sites, troubles, traits, stings, pooling = network(
        pieces, column("shapes", 0), positions, sentences
    )
    is_word = (positions > 0) & (positions.roll(-1, dims=1) > 0)
    in_sentence = (one_hot(sentences.clamp(min=0)) * is_word[..., None]).transpose(1, 2).float()
    in_side = torch.stack([column("sides", -1) == side for side in (0, 1)], dim=1)
    by_sentence, by_side = _means(in_sentence), _means(in_side.float() @ in_sentence)
    traits = by_sentence @ traits
    politeness = _pooled((by_sentence @ scores)[..., 0], traits, by_sentence @ pooling, in_side)
    measures = torch.cat([politeness[..., None], (by_side @ scores)[..., 1:]], dim=-1)
    losses = {"scores": scores.sum() * 0}
    if found := labels("scores"):
        number, side, measure, value, weight = found
        losses["scores"] = (weight * (measures[number, side, measure] - value) ** 2).sum()
    if found := labels("parts"):
        number, position, measure, value, weight = found
        losses["parts"] = (weight * (scores[number, position, measure] - value) ** 2).sum()
    if found := labels("gaps"):
        number, measure, size, weight = found
        short = size - (measures[number, 1, measure] - measures[number, 0, measure])
        losses["gaps"] = (weight * torch.where(size == 0, short, torch.relu(short * size.sign())) ** 2).sum()
    if found := labels("traits"):
        number, side, trait, truth = found
        strongest = traits[number, :, trait].masked_fill(~in_side[number, side], _NEVER).amax(dim=1)
        weight = 1 + (trait == TRAITS.index("sting")) * 0.6
        losses["traits"] = binary_cross_entropy_with_logits(strongest, truth, weight, reduction="sum")
    if found := labels("troubles"):
        number, position, trouble, truth, weight = found
        guess = troubles[number, position, trouble]
        losses["troubles"] = binary_cross_entropy_with_logits(guess, truth, weight, reduction="sum")
    if found := labels("stings"):
        number, kind = found
        losses["stings"] = cross_entropy((by_side @ stings)[number, 0], kind, reduction="sum")
    if found := labels("tags"):
        number, position, tag = found
        losses["tags"] = cross_entropy(tags[number, position], tag, reduction="sum")
    if found := labels("acts"):
        number, position, allowed, weight = found
        likelihood = (
            acts[number, position].log_softmax(dim=-1).masked_fill(~allowed, _NEVER).logsumexp(dim=-1)
        )
        losses["acts"] = -(weight * likelihood).sum()
    if found := labels("sites"):
        number, strategy, position, weight = found
        elsewhere = sentences[number] != sentences[number, position][:, None]
        logits = sites[number, :, strategy].masked_fill(elsewhere, _NEVER)
        losses["sites"] = (weight * cross_entropy(logits, position, reduction="none")).sum()
    return sum(_WEIGHTS.get(name, 1.0) * loss for name, loss in losses.items()) / 32


def _means(members: Any) -> Any:
    return members / members.sum(dim=-1, keepdim=True).clamp(min=1)


def _pooled(politeness: Any, traits: Any, pooling: Any, in_side: Any) -> Any:
    """`heads.pooled_politeness`, for each side of each row."""
    politeness, pooling = politeness[:, None], pooling[:, None]
    shares = pooling[..., 0].expand(in_side.shape).masked_fill(~in_side, _NEVER).softmax(dim=-1)
    lift = ((1 - shares) * pooling[..., 1] * in_side).sum(dim=-1)
    level = (shares * politeness).sum(dim=-1) + MOST_LIFT * lift.tanh()
    level = torch.maximum(level, politeness.masked_fill(~in_side, 3.0).amin(dim=-1) - MOST_DRAG)
    stinging = traits[:, None, :, TRAITS.index("sting")].detach().sigmoid()
    sureness = ((stinging - 0.35) / 0.3).clamp(0, 1) * in_side
    return level - (sureness * torch.relu(level[..., None] - politeness - STING_ALLOWANCE)).amax(dim=-1)
