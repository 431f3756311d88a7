"""Fu et al.'s generator: a language model that writes the message again with one more strategy in it."""

import re
import threading
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from tactful.errors import TactfulError, require
from tactful.measure.analysis import Analysis
from tactful.models import folders
from tactful.rewriting.circumstance import Circumstance
from tactful.rewriting.editing.draft import draft
from tactful.rewriting.editing.source import Change, Source
from tactful.rewriting.proposers.markers.problem import QUESTION_FRAMES, Plan
from tactful.strategies.catalogue import catalogue
from tactful.text.edits import Edit, apply_edits, diff_edits
from tactful.text.message import Message

KIND = "generator"
FORMAT = 1
BEAM = 3
LONGEST_CONTEXT = 400  # Characters. It is trained on a few sentences at a time.
_MOST_NEW_WORDS = 6


def prompt(strategy: str, context: str) -> str:
    return f"Add {strategy.replace('.', ' ').lower()}: {context}"


class Generator:
    """An engine. Deletions and the swap of "can" and "could" are edits; the model writes each addition."""

    def __init__(self, folder: Path) -> None:
        if not (folder / folders.MANIFEST).is_file():
            raise TactfulError(
                f"'{folder}' is not an engine. Use 'edits', or a folder made by `tactful train generator` "
                "or `tactful train tag-and-generate`."
            )
        with folders.opening(folder, KIND, FORMAT):
            require("torch", "train")
            transformers = require("transformers", "train")
            transformers.logging.set_verbosity_error()
            transformers.logging.disable_progress_bar()
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
            model = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder, use_safetensors=True)
        self._model = model.to(folders.device()).eval()
        self._lock = threading.Lock()
        self._beam = lru_cache(maxsize=256)(self._generate)

    def __call__(self, source: Source, plan: Plan, circumstance: Circumstance) -> Sequence[Sequence[Edit]]:
        text = source.message.text
        present = circumstance.markers(source.analysis)
        wanted: list[str] = []
        edited: list[Change] = []
        for option in plan.options:
            new = [name for name, count in option.effect.items() if count > 0 and name not in present]
            is_plain_addition = len(option.effect) == len(new) == 1 and catalogue()[new[0]].paper
            if is_plain_addition and new[0] not in QUESTION_FRAMES and len(text) <= LONGEST_CONTEXT:
                wanted.append(new[0])
            else:
                edited += option.changes
        if not wanted:
            return [draft(source, edited)]
        versions = [apply_edits(text, draft(source, edited))]
        for strategy in wanted:
            grown = [new for old in versions for new in self._beam(strategy, old) if _only_adds(old, new)]
            ranked = sorted(dict.fromkeys(grown), key=lambda new: _distance(new, plan, circumstance))
            versions = ranked[: BEAM if strategy == wanted[-1] else 1] or versions
        return [diff_edits(text, version, "Written by the generator") for version in versions]

    def _generate(self, strategy: str, context: str) -> list[str]:
        with self._lock:
            inputs = self._tokenizer(prompt(strategy, context), return_tensors="pt").to(self._model.device)
            outputs = self._model.generate(
                **inputs,
                num_beams=BEAM,
                num_return_sequences=BEAM,
                max_new_tokens=inputs.input_ids.shape[1] + 12,
            )
            written = self._tokenizer.batch_decode(outputs, skip_special_tokens=True)
        return [_with_spacing_of(context, version) for version in written]


def _with_spacing_of(context: str, written: str) -> str:
    """The model's tokeniser drops line ends and rare characters. Edits that only do that are undone."""
    edits = diff_edits(context, written, "")
    return apply_edits(context, [edit for edit in edits if re.search(r"[A-Za-z,.!?]", edit.replacement)])


def _only_adds(context: str, written: str) -> bool:
    """Free text is trusted only if every word is still there and few are new."""
    old, new = (
        Counter(t.norm for t in Message.parse(text).tokens if t.is_word) for text in (context, written)
    )
    return not old - new and 0 < (new - old).total() <= _MOST_NEW_WORDS


def _distance(text: str, plan: Plan, circumstance: Circumstance) -> float:
    analysis = Analysis.of(text)
    wrong = plan.strategies.symmetric_difference(circumstance.markers(analysis))
    return len(wrong) + abs(circumstance.expected(analysis) - plan.expected) / 10
