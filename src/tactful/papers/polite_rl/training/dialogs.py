"""What a replier learns from: histories with their replies, and SIMMC's dialogs in that form."""

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from tactful.datasets import simmc

# The corpora label the customer's turn. These ask to be shown a product.
_ASKS_FOR_A_PRODUCT = re.compile(r"(?:DA:)?(?:REQUEST:GET|INFORM:REFINE)|INFORM:GET")
_HELD_OUT_SHARE = 0.05
_FEWEST_HELD_OUT = 5


@dataclass(frozen=True)
class Example:
    history: tuple[str, ...]
    reply: str
    conversation: str


def simmc_examples(split: Literal["dev", "devtest"], only_recommendations: bool = False) -> list[Example]:
    examples, conversation = [], 0
    for exchange in [*simmc.exchanges("simmc1", split), *simmc.exchanges("simmc2", split)]:
        conversation += exchange.opens_conversation
        if exchange.reply and (not only_recommendations or _ASKS_FOR_A_PRODUCT.match(exchange.act)):
            examples.append(Example(exchange.history, exchange.reply, str(conversation)))
    return examples


def simmc_texts() -> list[str]:
    """For word vectors. The dev files, on which repliers are tested, are left out."""
    return [*texts_of(simmc_examples("devtest")), *simmc.training_replies()]


def texts_of(examples: Iterable[Example]) -> list[str]:
    return list(dict.fromkeys(text for example in examples for text in (*example.history, example.reply)))


def hold_out(examples: Sequence[Example], seed: int) -> tuple[list[Example], list[Example]]:
    """Examples to train on, and whole conversations to choose an epoch by."""
    conversations = list(dict.fromkeys(example.conversation for example in examples))
    if len(conversations) < 4 * _FEWEST_HELD_OUT:
        cut = -max(int(_HELD_OUT_SHARE * len(examples)), _FEWEST_HELD_OUT)
        return list(examples[:cut]), list(examples[cut:])
    count = max(int(_HELD_OUT_SHARE * len(conversations)), _FEWEST_HELD_OUT)
    held = set(random.Random(seed).sample(conversations, count))
    return (
        [example for example in examples if example.conversation not in held],
        [example for example in examples if example.conversation in held],
    )
