"""Sequence-to-sequence models from Hugging Face, or from a folder, run on this machine."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from tactful.channels.translators._translator import Direction
from tactful.errors import TactfulError, require
from tactful.text.message import Message

EXAMPLE = "hf:Helsinki-NLP/opus-mt-en-de,Helsinki-NLP/opus-mt-de-en"
_MAX_SENTENCE_TOKENS = 240  # So that twice as many, coming out, fit the usual 512 positions.
_SAFE_FILES = ["*.safetensors", "*.json", "*.spm", "*.model", "*.txt"]
_ONE_AT_A_TIME = threading.Lock()  # Tokenizers cannot be shared between threads.


@dataclass(frozen=True)
class _Loaded:
    tokenizer: Any
    network: Any


@dataclass(frozen=True)
class LocalModels:
    outward: str
    homeward: str
    prompt_language: str  # Empty for models that translate without being asked.
    batch_size: int = 8

    @property
    def description(self) -> str:
        models = dict.fromkeys((self.outward, self.homeward))
        names = (Path(model).resolve().name if Path(model).is_dir() else model for model in models)
        return " and ".join(names) + (
            f", prompted for {self.prompt_language}" if self.prompt_language else ""
        )

    @property
    def identity(self) -> str:
        # A model in a folder may be trained again in place.
        files = (
            file for model in (self.outward, self.homeward) for file in Path(model).glob("*.safetensors")
        )
        stamps = sorted((str(file.resolve()), file.stat().st_mtime_ns) for file in files)
        return f"hf {self.outward} {self.homeward} {self.prompt_language} {stamps}"

    def translate(self, texts: Sequence[str], direction: Direction) -> list[str]:
        if direction == "out":
            name, prompt = self.outward, f"translate English to {self.prompt_language}: "
        else:
            name, prompt = self.homeward, f"translate {self.prompt_language} to English: "
        with _ONE_AT_A_TIME:
            model = _load(name)
            return [_translate(model, prompt if self.prompt_language else "", text) for text in texts]


def open_service(settings: str) -> LocalModels:
    models, _, language = settings.partition("@")
    names = [name.strip() for name in models.split(",")]
    if not all(names) or len(names) > 2 or (len(names) == 1 and not language):
        raise TactfulError(
            f"Name a model for each direction, as in {EXAMPLE}, "
            "or one model and the language to ask it for, as in hf:google/flan-t5-small@German"
        )
    return LocalModels(names[0], names[-1], language.strip())


@lru_cache(maxsize=2)
def _load(name: str) -> _Loaded:
    require("torch", "train")
    transformers = require("transformers", "train")
    try:
        folder = _folder(name)
        network = transformers.AutoModelForSeq2SeqLM.from_pretrained(
            folder, use_safetensors=True, trust_remote_code=False
        )
        return _Loaded(transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False), network)
    except TactfulError:
        raise
    except Exception as error:  # The hub, the weights and the tokenizer each have their own.
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise TactfulError(
            f"Cannot load the model '{name}': {cause}. Name a sequence-to-sequence model with safetensors "
            "weights, on Hugging Face or in a folder."
        ) from error


def _folder(name: str) -> Path:
    """Given a name with no safetensors, transformers would load a pull request, or call a converter."""
    folder = Path(name)
    if not folder.is_dir():
        model, _, revision = name.partition("#")
        download = require("huggingface_hub", "train").snapshot_download
        folder = Path(download(model, revision=revision or None, allow_patterns=_SAFE_FILES))
    if not any(folder.glob("*.safetensors")):
        raise TactfulError(
            f"Cannot load the model '{name}': it has no safetensors weights, like many OPUS-MT models, and "
            "a pickle can run code. Name a revision that has them, as in MODEL#refs/pr/4 (see the model's "
            "Community tab), or a folder with a converted copy."
        )
    return folder


def _translate(model: _Loaded, prompt: str, text: str) -> str:
    """Sentence by sentence: given several, these models often drop one, which would count as a loss."""
    message = Message.parse(text)
    starts = [0, *(message.tokens[sentence.first].start for sentence in message.sentences[1:])]
    parts = []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        sentence = text[start:end].rstrip()
        parts += [_generate(model, prompt + sentence), text[start + len(sentence) : end]]
    return "".join(parts)


def _generate(model: _Loaded, text: str) -> str:
    inputs = model.tokenizer(text, return_tensors="pt", return_token_type_ids=False)
    length = inputs["input_ids"].shape[1]
    if length > _MAX_SENTENCE_TOKENS:
        raise TactfulError(
            f"A sentence has {length} tokens, and a local model takes at most {_MAX_SENTENCE_TOKENS}. "
            f"Split the one that ends {text[-40:]!r}."
        )
    output = model.network.generate(**inputs, do_sample=False, max_length=2 * length + 20)
    return str(model.tokenizer.decode(output[0], skip_special_tokens=True))
