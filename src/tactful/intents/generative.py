"""Zhang and Yu's classifier: a language model is given the candidate intents, and writes one of them."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tactful.english.identifiers import in_words
from tactful.errors import TactfulError, require
from tactful.intents.classifier import Guess
from tactful.intents.language_model import LanguageModel

MAX_MESSAGE_TOKENS = 128
_ADAPTER = "adapter_model.safetensors"
_RANK = 16
_BATCH = 32


class GenerativeClassifier:
    def __init__(self, model: LanguageModel, intents: Sequence[str]) -> None:
        self.model, self.intents = model, tuple(intents)
        names = _names(model, self.intents)
        self.answers = {intent: model.tokens(f" {name}") for intent, name in names.items()}
        self._written = {model.text(tokens): intent for intent, tokens in self.answers.items()}
        self._longest = max(map(len, self.answers.values()))
        self.prefix = model.tokens(
            f"Choose the intent of the customer's message.\nIntents: {', '.join(names.values())}\nMessage:",
            first=True,
        )
        self._cue = model.tokens("\nIntent:")
        needed = len(self.prefix) + MAX_MESSAGE_TOKENS + len(self._cue) + self._longest + 1
        if model.positions and needed > model.positions:
            raise TactfulError(
                f"A prompt that lists {len(self.intents)} intents takes up to {needed:,} tokens, and "
                f"'{model.name}' reads {model.positions:,}. Name a model with a longer context."
            )

    def row(self, text: str) -> list[int]:
        """A message on one line, so that it cannot pass for another part of the prompt."""
        return self.model.tokens(f" {' '.join(text.split())}")[:MAX_MESSAGE_TOKENS] + self._cue

    def guess(self, texts: Sequence[str]) -> list[list[Guess]]:
        """Exact match: an answer that is not one of the intents is no guess."""
        rows = [self.row(text) for text in texts]
        order = sorted(range(len(rows)), key=lambda index: len(rows[index]))
        guesses: list[list[Guess]] = [[] for _ in rows]
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            answers = self.model.write(self.prefix, [rows[index] for index in batch], self._longest)
            for index, (answer, chance) in zip(batch, answers, strict=True):
                if answer in self._written:
                    guesses[index].append(Guess(self._written[answer], chance))
        return guesses

    def settings(self) -> dict[str, Any]:
        base = Path(self.model.name)
        return {"classifier": "lora", "base": str(base.resolve()) if base.is_dir() else self.model.name}

    def write(self, folder: Path) -> None:
        # Left to decide about the embeddings, PEFT asks the hub.
        self.model.network.save_pretrained(str(folder), safe_serialization=True, save_embedding_layers=False)
        (folder / "README.md").unlink(missing_ok=True)  # PEFT's blank model card.

    @classmethod
    def read(cls, folder: Path, manifest: Mapping[str, Any]) -> "GenerativeClassifier":
        peft = require("peft", "train")
        # PEFT's own loader would fall back on a pickle, and obey whatever the folder's configuration says.
        weights = require("safetensors.torch", "train").load((folder / _ADAPTER).read_bytes())
        model = LanguageModel(manifest["base"])
        add_adapter(model)
        if (
            weights.keys()
            != peft.get_peft_model_state_dict(model.network, save_embedding_layers=False).keys()
        ):
            raise ValueError(f"its adapter does not fit '{model.name}'")
        peft.set_peft_model_state_dict(model.network, weights)
        return cls(model, manifest["intents"])


def add_adapter(model: LanguageModel) -> None:
    """Freeze the model, and give each of its linear layers a LoRA adapter that changes nothing yet."""
    peft = require("peft", "train")
    config = peft.LoraConfig(
        task_type="CAUSAL_LM" if model.causal else "SEQ_2_SEQ_LM",
        r=_RANK,
        lora_alpha=2 * _RANK,
        target_modules="all-linear",
    )
    with warnings.catch_warnings(action="ignore"):  # PEFT announces that it adapts to GPT-2's layers.
        # Evaluation mode turns dropout off, so that the prefix can be read once for a whole batch.
        model.network = peft.get_peft_model(model.network, config).eval()


def _names(model: LanguageModel, intents: Sequence[str]) -> dict[str, str]:
    """ORDER_STATUS is written "order status", which a model knows, unless two intents would then be alike."""
    spoken = [in_words(name) for name in intents]
    for names in (spoken, intents):
        written = [model.text(model.tokens(f" {name}")) for name in names]
        if all(written) and len(set(written)) == len(intents):
            return dict(zip(intents, names, strict=True))
    alike = next(
        name for name, text in zip(intents, written, strict=True) if not text or written.count(text) > 1
    )
    raise TactfulError(
        f"'{model.name}' cannot write the intent {alike!r} so that it differs from the others. "
        "Rename it, or name another model."
    )
