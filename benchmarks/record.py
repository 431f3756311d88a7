"""Saves a benchmark's figures with what is needed to repeat them."""

import hashlib
import json
import os
import platform
from pathlib import Path
from typing import Any

from tactful._storage import atomic_path
from tactful.models import encoder, judge, reworder
from tactful.models.shipped import chosen_folder

RESULTS = Path(__file__).with_name("results")
_MODELS = (
    ("encoder", encoder, encoder.GRAPH),
    ("reworder", reworder, reworder.READER),
    ("judge", judge, judge.GRAPH),
)


def record(name: str, figures: dict[str, Any], **settings: Any) -> None:
    """Write `results/NAME.json`. The name may hold a folder, as in `agents/default`."""
    signature = {
        **{
            kind: hashlib.sha256((chosen_folder(kind, model.SHIPPED) / graph).read_bytes()).hexdigest()[:12]
            for kind, model, graph in _MODELS
            if model is encoder or model._load.cache_info().currsize  # The others count only if they ran.
        },
        "machine": f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}",
        **settings,
    }
    text = json.dumps({"signature": signature, "figures": _rounded(figures)}, indent=2, ensure_ascii=False)
    path = RESULTS / f"{name}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_path(path) as partial:
        partial.write_text(text + "\n", encoding="utf-8")
    print(text)


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    return float(f"{value:.4g}") if isinstance(value, float) else value
