"""Measure how a message comes across, and change that without changing what it says.

The names in `__all__`, and the two scikit-learn transformers, are the whole public API.
Every submodule is private and may change.
"""

import importlib
import os
import sys
from typing import TYPE_CHECKING, Any

from tactful.errors import TactfulError
from tactful.errors import require as _require

if TYPE_CHECKING:
    from tactful._api import (
        check,
        load_intents,
        restyle,
        restyle_many,
        rewrite,
        rewrite_many,
        score,
        score_many,
        wrap_bot,
    )
    from tactful.checking.findings import Finding
    from tactful.checking.verdicts import Verdict
    from tactful.integrations.frames import to_frame
    from tactful.measure.notices import Notice
    from tactful.measure.scoring import Score
    from tactful.restyling.result import Restyle
    from tactful.rewriting.result import Rewrite
    from tactful.strategies.markers import Marker
    from tactful.text.edits import Edit
    from tactful.text.spans import Span

__all__ = [
    "Edit",
    "Finding",
    "Marker",
    "Notice",
    "Restyle",
    "Rewrite",
    "Score",
    "Span",
    "TactfulError",
    "Verdict",
    "check",
    "load_intents",
    "restyle",
    "restyle_many",
    "rewrite",
    "rewrite_many",
    "score",
    "score_many",
    "to_frame",
    "wrap_bot",
]

# ONNX Runtime stores a device id and reports to Microsoft, unless this is set before it is imported.
# If it is imported already, its own switch stops the reports from here on.
if os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1") != "0" and sys.modules.get("onnxruntime"):
    sys.modules["onnxruntime"].disable_telemetry_events()

# A name is imported when it is first used, so that a command loads only what it needs. Others are in `_api`.
_HOMES = {
    "Edit": "text.edits",
    "Finding": "checking.findings",
    "Marker": "strategies.markers",
    "Notice": "measure.notices",
    "Restyle": "restyling.result",
    "Rewrite": "rewriting.result",
    "Score": "measure.scoring",
    "Span": "text.spans",
    "Verdict": "checking.verdicts",
    "to_frame": "integrations.frames",
}
# These stay out of `__all__`, because each needs an extra.
_EXTRAS = {
    "FormalityFeatures": ("measure.formality_features.transformer", "features"),
    "ToneFeatures": ("integrations.sklearn_transformer", "sklearn"),
}


def __getattr__(name: str) -> Any:
    if name in _EXTRAS:
        home, extra = _EXTRAS[name]
        return getattr(_require(f"tactful.{home}", extra), name)
    if name not in __all__:
        raise AttributeError(f"module 'tactful' has no attribute '{name}'")
    globals()[name] = getattr(importlib.import_module(f"tactful.{_HOMES.get(name, '_api')}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
