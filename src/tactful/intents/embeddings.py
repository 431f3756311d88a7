"""Sentence embeddings from an untuned model on Hugging Face, or in a folder."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tactful.errors import TactfulError, require

Floats = NDArray[np.float32]

# sentence-transformers/all-MiniLM-L6-v2 in 8 bits. It starts without torch, and runs twice as fast.
DEFAULT = "Xenova/all-MiniLM-L6-v2"
MAX_PIECES = 128
_GRAPH, _VOCABULARY = "onnx/model_quantized.onnx", "tokenizer.json"


class Embedder(Protocol):
    @property
    def name(self) -> str: ...

    def __call__(self, texts: Sequence[str]) -> Floats:
        """One row of length 1 for each text."""

    def write(self, folder: Path) -> None:
        """Copy the model to a new folder, from which `open_embedder` can read it with no network."""


def open_embedder(name: str = DEFAULT) -> Embedder:
    quantised = name == DEFAULT or (Path(name) / _GRAPH).is_file()
    try:
        return _Onnx(name) if quantised else _Torch(name)
    except TactfulError:
        raise
    except Exception as error:  # The hub, the weights and the tokenizer each have their own.
        cause = str(error).strip().partition("\n")[0].rstrip(".")[:300]
        raise TactfulError(
            f"Cannot load the embeddings '{name}': {cause}. Check the connection, or name a sentence "
            "encoder with safetensors weights, on Hugging Face or in a folder."
        ) from error


class _Onnx:
    def __init__(self, name: str) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self.name = name
        self._files = {file: _fetched(name, file) for file in (_GRAPH, _VOCABULARY)}
        self._tokenizer = Tokenizer.from_file(str(self._files[_VOCABULARY]))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_PIECES)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(self._files[_GRAPH], options, ["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]

    def __call__(self, texts: Sequence[str]) -> Floats:
        # One at a time, since a batch would share its quantisation scale.
        return _unit(np.array([self._mean(text) for text in texts]))

    def _mean(self, text: str) -> Any:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, {name: given[name] for name in self._inputs})[0][0].mean(axis=0)

    def write(self, folder: Path) -> None:
        for file, source in self._files.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / file)


class _Torch:
    """Any encoder that transformers can load. Its outputs are averaged, as most sentence encoders expect."""

    def __init__(self, name: str) -> None:
        from tactful.models.folders import device

        self._torch = require("torch", "train")
        transformers = require("transformers", "train")
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.name = name
        self._network = transformers.AutoModel.from_pretrained(
            name, use_safetensors=True, trust_remote_code=False, dtype=self._torch.float32
        ).to(device())
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        self(["Hello."])  # A model that is no encoder fails here, where the cause can be named.

    def __call__(self, texts: Sequence[str]) -> Floats:
        means = []
        for start in range(0, len(texts), 32):
            batch = self._tokenizer(
                list(texts[start : start + 32]),
                padding=True,
                truncation=True,
                max_length=MAX_PIECES,
                return_tensors="pt",
            ).to(self._network.device)
            with self._torch.no_grad():
                states = self._network(**batch).last_hidden_state
            means.append((states * batch["attention_mask"][..., None]).sum(dim=1).cpu().numpy())
        return _unit(np.concatenate(means))

    def write(self, folder: Path) -> None:
        self._network.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)


class Remembering:
    """Embeds each text once, for work that trains on the same texts many times."""

    def __init__(self, embedder: Embedder, known: dict[str, Floats] | None = None) -> None:
        self.name, self.write, self._embed = embedder.name, embedder.write, embedder
        self.known = {} if known is None else known

    def __call__(self, texts: Sequence[str]) -> Floats:
        if new := [text for text in dict.fromkeys(texts) if text not in self.known]:
            self.known.update(zip(new, self._embed(new), strict=True))
        return np.array([self.known[text] for text in texts])


def _fetched(name: str, file: str) -> Path:
    if Path(name).is_dir():
        return Path(name) / file
    hub = require("huggingface_hub", "train")
    kept = hub.try_to_load_from_cache(name, file)
    return Path(kept if isinstance(kept, str) else hub.hf_hub_download(name, file))


def _unit(rows: Any) -> Floats:
    scaled: Floats = (rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)).astype(np.float32)
    return scaled
