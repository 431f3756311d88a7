"""Causal and encoder-decoder models behind one interface: score an answer to a prompt, or write one."""

import inspect
from collections.abc import Iterator, Sequence
from typing import Any

from tactful.errors import TactfulError, require
from tactful.models.folders import device

Tokens = Sequence[int]
_IGNORED = -100


class LanguageModel:
    """Every prompt is one shared `prefix`, then a row of its own."""

    def __init__(self, name: str) -> None:
        self.torch = require("torch", "train")
        transformers = require("transformers", "train")
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.name, self.device = name, device()
        halved = self.device == "cuda" and self.torch.cuda.is_bf16_supported()
        try:
            config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
            self.causal = not config.is_encoder_decoder
            auto = transformers.AutoModelForCausalLM if self.causal else transformers.AutoModelForSeq2SeqLM
            self.network = auto.from_pretrained(
                name,
                use_safetensors=True,
                trust_remote_code=False,
                dtype=self.torch.bfloat16 if halved else self.torch.float32,
            ).to(self.device)
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        except Exception as error:  # The hub, the weights and the tokenizer each have their own.
            cause = str(error).strip().partition("\n")[0].rstrip(".")[:300]
            raise TactfulError(
                f"Cannot load the model '{name}': {cause}. Name a language model with safetensors weights, "
                "on Hugging Face or in a folder."
            ) from error
        self.end = self.tokenizer.eos_token_id
        self._controls = dict(
            zip(self.tokenizer.all_special_ids, self.tokenizer.all_special_tokens, strict=True)
        )
        self._controls.pop(self.tokenizer.unk_token_id, None)
        self.positions: int | None = getattr(config, "max_position_embeddings", None)
        takes = inspect.signature(self.network.forward).parameters
        self._trims_logits = "logits_to_keep" in takes
        self._past = "cache" if "cache" in takes else "past_key_values"  # Renamed during transformers 5.
        self._decoder_start = None if self.causal else self.network.generation_config.decoder_start_token_id
        if self.end is None or (
            self.causal and not hasattr(self._cache([self.end]), "batch_repeat_interleave")
        ):
            raise TactfulError(
                f"'{name}' is not a transformer that writes text. Name one like google/flan-t5-small "
                "or mistralai/Mistral-7B-v0.3."
            )

    def tokens(self, text: str, first: bool = False) -> list[int]:
        """A control token that is spelled out in the text stays text."""
        start = self.tokenizer.bos_token_id
        pieces = []
        for piece in self._pieces(text):
            # T5's vocabulary holds its control tokens as ordinary pieces too, so they are spelled apart.
            pieces += self._pieces(" ".join(self._controls[piece])) if piece in self._controls else [piece]
        return [start, *pieces] if first and start is not None else pieces

    def _pieces(self, text: str) -> list[int]:
        return list(self.tokenizer(text, add_special_tokens=False, split_special_tokens=True)["input_ids"])

    def text(self, tokens: Tokens) -> str:
        return str(self.tokenizer.decode(tokens)).strip()

    def loss(self, prefix: Tokens, rows: Sequence[Tokens], answers: Sequence[Tokens]) -> Any:
        """The mean surprise at an answer and its end, with gradients."""
        ended = [[*answer, self.end] for answer in answers]
        if self.causal:
            targets, _ = self._padded(ended, _IGNORED)
            ids, mask = self._padded([[*row, *answer] for row, answer in zip(rows, answers, strict=True)])
            cache, mask = self._after(prefix, mask)
            logits = self._continue(ids, mask, cache, keep=targets.shape[1])
        else:
            targets, _ = self._padded(ended, _IGNORED)
            ids, mask = self._padded([[*prefix, *row, self.end] for row in rows])
            logits = self.network(input_ids=ids, attention_mask=mask, labels=targets, use_cache=False).logits
        surprise = self.torch.nn.functional.cross_entropy(
            logits.flatten(0, 1).float(), targets.flatten(), ignore_index=_IGNORED, reduction="sum"
        )
        return surprise / len(rows)

    def write(self, prefix: Tokens, rows: Sequence[Tokens], most: int) -> list[tuple[str, float]]:
        """The greedy answer to each row, of at most `most` tokens, and its probability."""
        written: list[list[int]] = [[] for _ in rows]
        chances, unfinished = [1.0] * len(rows), set(range(len(rows)))
        with self.torch.no_grad():
            for tokens, step_chances in self._steps(prefix, rows):
                for row in list(unfinished):
                    chances[row] *= step_chances[row]
                    if tokens[row] != self.end:
                        written[row].append(tokens[row])
                    if tokens[row] == self.end or len(written[row]) > most:
                        unfinished.remove(row)
                if not unfinished:
                    break
        return [(self.text(tokens), chance) for tokens, chance in zip(written, chances, strict=True)]

    def _steps(self, prefix: Tokens, rows: Sequence[Tokens]) -> Iterator[tuple[list[int], list[float]]]:
        if self.causal:
            ids, mask = self._padded(rows)
            cache, mask = self._after(prefix, mask)
        else:
            ids, mask = self._padded([[*prefix, *row, self.end] for row in rows])
            encoded = self.network.get_encoder()(input_ids=ids, attention_mask=mask)
            ids, cache = ids.new_full((len(rows), 1), self._decoder_start), None
        while True:
            if self.causal:
                logits = self._continue(ids, mask, cache, keep=1)
                mask = self.torch.nn.functional.pad(mask, (0, 1), value=1)
            else:
                output = self.network(
                    encoder_outputs=encoded,
                    attention_mask=mask,
                    decoder_input_ids=ids,
                    use_cache=True,
                    **{self._past: cache},
                )
                logits, cache = output.logits, output[self._past]
            chances, tokens = logits[:, -1].float().softmax(-1).max(-1)
            yield tokens.tolist(), chances.tolist()
            ids = tokens[:, None]

    def _cache(self, prefix: Tokens) -> Any:
        ids = self.torch.tensor([prefix], device=self.device)
        trim = {"logits_to_keep": 1} if self._trims_logits else {}
        return self.network(input_ids=ids, use_cache=True, **trim).get(self._past)

    def _after(self, prefix: Tokens, mask: Any) -> tuple[Any, Any]:
        """The list of intents is most of a prompt, so a batch reads it once. Gradients flow through it."""
        cache = self._cache(prefix)
        cache.batch_repeat_interleave(len(mask))
        return cache, self.torch.nn.functional.pad(mask, (len(prefix), 0), value=1)

    def _continue(self, ids: Any, mask: Any, cache: Any, keep: int) -> Any:
        output = self.network(
            input_ids=ids,
            attention_mask=mask,
            position_ids=(mask.cumsum(1) - 1)[:, -ids.shape[1] :],
            use_cache=True,
            **{self._past: cache},
            **({"logits_to_keep": keep} if self._trims_logits else {}),
        )
        return output.logits[:, -keep:]

    def _padded(self, rows: Sequence[Tokens], filler: int | None = None) -> tuple[Any, Any]:
        """A causal model's rows are padded on the left, so that they all end together."""
        width = max(map(len, rows))
        ids = self.torch.full((len(rows), width), self.end if filler is None else filler)
        mask = self.torch.zeros_like(ids)
        for number, row in enumerate(rows):
            place = slice(width - len(row), width) if self.causal else slice(len(row))
            ids[number, place], mask[number, place] = self.torch.tensor(row), 1
        return ids.to(self.device), mask.to(self.device)
