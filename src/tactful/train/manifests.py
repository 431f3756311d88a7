"""Writes what stands beside a shipped model's weights: its vocabulary, and its manifest."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from tactful._storage import atomic_path, write_document
from tactful.datasets.registry import sources
from tactful.models.shipped import MANIFEST, VOCABULARY


def write_manifest(
    folder: Path, kind: str, format_number: int, tokenizer: Tokenizer, facts: Mapping[str, Any]
) -> None:
    with atomic_path(folder / VOCABULARY) as partial:
        tokenizer.save(str(partial), pretty=False)
    credits = {s.name: f"{s.credit}; {s.licence}" for s in sources().values() if s.open}
    write_document(
        folder / MANIFEST, kind, format_number, {"licence": "CC BY-SA 4.0", "sources": credits, **facts}
    )
