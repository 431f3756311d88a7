"""Writes the tables of docs/research/intents.md from the saved results: python -m benchmarks.intents"""

import json
import math
from dataclasses import asdict
from statistics import fmean

import numpy as np

from benchmarks.intents import few, noise, splits
from benchmarks.pages import RESEARCH, markdown, publish
from benchmarks.record import RESULTS
from tactful.papers.intent_styles.ablation import Attempt, effects

PAGE = RESEARCH / "intents.md"
CLASSIFIERS = {"embeddings": "Default", "tfidf": "`tfidf`", "words": "Words only"}
NAMES = {
    "curekart": "Curekart",
    "banking77-shifted": "Banking77, shifted",
    "clinc150-shifted": "CLINC150, shifted",
    "banking77-10": "Banking77, 10 each",
    "clinc150-10": "CLINC150, 10 each",
    "banking77-full": "Banking77, full",
    "clinc150-full": "CLINC150, full",
    splits.DEVELOPMENT: "SOFMattress (development)",
}


def saved(name: str) -> dict | None:
    path = RESULTS / "intents" / f"{name}.json"
    return json.loads(path.read_bytes()) if path.exists() else None


def tables() -> dict[str, str]:
    results = {name: found for name in NAMES if (found := saved(name))}
    made = {"headline": _headline(results), "thresholds": _thresholds(results), "lora": _lora()}
    made["few"] = _few()
    return made | {kind: _ablation(results, kind) for kind in CLASSIFIERS}


def _few() -> str:
    rows = []
    for part, shift, messages in (
        ("test", "shift", "Terser"),
        ("test", "no shift", "No shift"),
        ("development", "shift", "Terser (development)"),
    ):
        for kind, title in CLASSIFIERS.items() if (result := saved(f"few-{part}")) else ():
            found = result["figures"][f"{kind}, {shift}"]
            tested, right = found["default"]["messages"], found["default"]["right"]
            changes = (_change(found[name], interval=True) for name in few.SETS)
            rows.append([f"{messages}: {tested:,}", title, _share(right / tested), *changes])
    header = [
        "Test messages",
        "Classifier",
        "D1",
        "D4",
        "D4, `--engine edits`",
        "`minimal`",
        "`minimal,name`",
    ]
    return markdown(header, rows)


def _headline(results: dict) -> str:
    rows = []
    for kind, title in CLASSIFIERS.items():
        shifted = [results[name]["figures"][kind] for name in splits.SHIFTED]
        means = (
            _mean([each[row] for each in shifted]) for row in ("D4", *(f"D4 over {n}" for n in noise.NAMES))
        )
        others = [results[name]["figures"][kind]["D4"] for name in splits.UNSHIFTED if name in results]
        worst = min(others, key=lambda each: each["change"], default=None)
        rows.append([title, *(_change(mean, interval=True) for mean in means), _change(worst)])
    header = ["Classifier", "D4 over D1", "D4 over keyboard", "D4 over deletion", "Worst D4 with no shift"]
    return markdown(header, rows)


def _mean(found: list[dict]) -> dict:
    """The test sets are independent, so the half-widths of their intervals add in squares."""
    change = fmean(each["change"] for each in found)
    spread = math.hypot(*((each["high"] - each["low"]) / 2 for each in found)) / len(found)
    return {"change": change, "low": change - spread, "high": change + spread}


def _ablation(results: dict, kind: str) -> str:
    rows = []
    for name, result in results.items():
        found = result["figures"][kind]
        changes = (
            _change(found.get(row), row == "D4") for row in ("D2", "D3", "D4", *noise.NAMES, "reformulated")
        )
        rows.append(
            [NAMES[name], str(result["signature"]["seeds"]), _share(found["D1"]["accuracy"]), *changes]
        )
    return markdown(["Split", "Seeds", "D1", "D2", "D3", "D4", "Keyboard", "Deletion", "Reformulated"], rows)


def _thresholds(results: dict) -> str:
    rows = []
    for name in (splits.DEVELOPMENT, "curekart", "clinc150-10", "clinc150-full"):
        for trained in ("D1", "D4") if name in results else ():
            found = [results[name]["figures"]["embeddings"][f"{trained} at {level}"] for level in (0.1, 0.3)]
            rows.append(
                [
                    NAMES[name],
                    trained,
                    *(_share(each[key]) for each in found for key in ("accuracy", "refused")),
                ]
            )
    return markdown(
        ["Split", "Trained on", "Right at 0.1", "Refused at 0.1", "Right at 0.3", "Refused at 0.3"], rows
    )


def _lora() -> str:
    runs = {name: run["figures"] for name in ("D1", "D2", "D3", "D4") if (run := saved(f"lora-{name}"))}
    trial = {name: Attempt(run["rows"], np.array(list(run["right"])) == "1") for name, run in runs.items()}
    rows = [
        [
            name,
            f"{effect.rows:,}",
            _share(effect.accuracy),
            "" if name == "D1" else _change(asdict(effect), True),
        ]
        for name, effect in effects([trial]).items()
    ]
    return markdown(["Trained on", "Rows", "Exact match", "Change"], rows)


def _share(value: float) -> str:
    return f"{100 * value:.1f}"


def _change(found: dict | None, interval: bool = False) -> str:
    if found is None:
        return "not run"
    change, low, high = (f"{round(100 * found[key], 1) + 0.0:+.1f}" for key in ("change", "low", "high"))
    return f"{change}% ({low} to {high})" if interval else f"{change}%"


if __name__ == "__main__":
    publish(PAGE, tables())
