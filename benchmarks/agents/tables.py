"""Builds the paper's Tables 1 to 5 and 8 from the result files, and writes them into the docs.

    python -m benchmarks.agents.tables

A row is a file in `results/agents/` whose figures hold `bleu`, `rouge`, `meteor` and `pol`.
The paper's figures, from another corpus, stand in brackets.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.agents import published
from benchmarks.agents.reading import SCALES
from benchmarks.pages import RESEARCH, markdown, publish
from benchmarks.record import RESULTS

PAGE = RESEARCH / "polite-agents.md"
MISSING = "missing"

REWRITERS = {
    "rw-enron": "RW-Enron",
    "rw-fashion": "RW-Fashion",
    "rw-fashion-clean": "RW-Fashion-Clean",
    "rw-mixed": "RW-Mixed",
    "default": "Default engine",
    "default-domain": "Default engine, with a domain",
    "default-domain-unprompted": "The same, not told what the customer said",
}
REPLIERS = {
    "gen": "Gen",
    "gen-de": "Gen+DE",
    "gen-de-beta5": "Gen+DE, beta 5",
    "gen-de-beta10": "Gen+DE, beta 10",
}
TUNINGS = {
    "gen-de": "96, 2",
    "gen-de-batch32": "32, 2",
    "gen-de-batch128": "128, 2",
    "gen-de-beta5": "96, 5",
    "gen-de-beta10": "96, 10",
}
_CONTENT = {"bleu": "BLEU", "rouge": "ROUGE", "meteor": "METEOR"}

Results = dict[str, dict[str, Any]]


def read_results(folder: Path = RESULTS / "agents") -> Results:
    return {path.stem: json.loads(path.read_bytes())["figures"] for path in folder.glob("*.json")}


def build_tables(results: Results) -> dict[str, str]:
    return {
        "1": _overall(results),
        "changes": _changes(results),
        "2": _reading(results),
        "3": _by_scenario(results, ("SN", "MN", "L")),
        "4": _by_scenario(results, ("SR", "SN", "MR", "MN")),
        "5": _gains(results),
        "enron": _enron(results),
        "8": _tuning(results),
    }


def _overall(results: Results) -> str:
    rows = [
        [
            label,
            *(_cell(results, name, key, paper=published.table_1(name, key)) for key in (*_CONTENT, "pol")),
        ]
        for name, label in {"original": "Original replies", **REPLIERS, **REWRITERS}.items()
    ]
    return markdown(["System", *_CONTENT.values(), "Pol."], rows)


def _changes(results: Results) -> str:
    rows = [
        [
            label,
            _cell(results, name, "edited", form="d"),
            _cell(results, name, "changed_facts", form="d"),
            *_gain_cells(results, name),
        ]
        for name, label in REWRITERS.items()
    ]
    edited = f"Edited, of {_cell(results, 'original', 'replies', form=',d')}"
    return markdown(["System", edited, "With a changed fact", "Pol. gain", "Outside gain"], rows)


def _reading(results: Results) -> str:
    labels = {"original": "Original replies", **REPLIERS, **REWRITERS}
    rows = [
        [
            label,
            *(
                _cell(results, "reading", name, scale, form=".2f", paper=published.table_2(name, scale))
                for scale in SCALES
            ),
        ]
        for name, label in labels.items()
        if name in results.get("reading", ())
    ]
    return markdown(["System", "Tone, 1 to 3", "Grammatical", "Apt"], rows)


def _by_scenario(results: Results, scenarios: Sequence[str]) -> str:
    rows = [
        [
            f"{measure}, {_scenario(results, scenario)}",
            *(
                _cell(
                    results, name, "scenarios", scenario, key, paper=published.scenario(name, scenario, key)
                )
                for name in REWRITERS
            ),
        ]
        for key, measure in _CONTENT.items()
        for scenario in scenarios
    ]
    return markdown(["", *REWRITERS.values()], rows)


def _gains(results: Results) -> str:
    places = {"enron": ("Enron", ("enron",)), "all": ("All replies", ())}
    places |= {s: (_scenario(results, s), ("scenarios", s)) for s in ("SR", "SN", "MR", "MN", "L")}
    rows = [
        [
            label,
            *(
                _cell(
                    results,
                    name,
                    *path,
                    "pol_gain",
                    form="+.1f",
                    paper=published.scenario(name, place, "gain"),
                )
                for name in REWRITERS
            ),
        ]
        for place, (label, path) in places.items()
    ]
    return markdown(["", *REWRITERS.values()], rows)


def _enron(results: Results) -> str:
    places = {"Published outputs": ("original", "enron_published")}
    places |= {label: (name, "enron") for name, label in REWRITERS.items()}
    rows = [
        [
            label,
            _cell(results, *path, "bleu"),
            _cell(results, *path, "edited", form="d"),
            _cell(results, *path, "changed_numbers", form="d"),
            *_gain_cells(results, *path),
        ]
        for label, path in places.items()
    ]
    return markdown(["System", "BLEU", "Edited", "With a changed number", "Pol. gain", "Outside gain"], rows)


def _tuning(results: Results) -> str:
    rows = [
        [label, *(_cell(results, name, key, paper=published.table_8(name, key)) for key in ("bleu", "pol"))]
        for name, label in TUNINGS.items()
    ]
    return markdown(["Batch, beta", "BLEU", "Pol."], rows)


def _gain_cells(results: Results, *path: str) -> list[str]:
    cells = []
    for key, digits in (("pol_gain", 1), ("outside_gain", 3)):
        gain = _cell(results, *path, key, form=f"+.{digits}f")
        margin = _cell(results, *path, f"{key}_margin", form=f".{digits}f")
        cells.append(gain if margin == MISSING else f"{gain} ± {margin}")
    return cells


def _scenario(results: Results, scenario: str) -> str:
    return f"{scenario} (n = {_cell(results, 'original', 'scenarios', scenario, 'replies', form='d')})"


def _cell(results: Results, *path: str, form: str = ".1f", paper: float | None = None) -> str:
    found: Any = results
    for key in path:
        found = found.get(key) if isinstance(found, dict) else None
    ours = MISSING if found is None else format(found, form)
    return ours if paper is None else f"{ours} ({paper:{form}})"


if __name__ == "__main__":
    publish(PAGE, build_tables(read_results()))
