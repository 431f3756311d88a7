"""Whether a reader would send the rewrites. `sheets` writes what blind readers see, and `tally` counts.

Every message is read, the unchanged ones too. Some originals are mixed in, to see that readers tell them
apart. Each reader gets one sheet and nothing else, and answers in a file of that name ending in `.answers`.
`--split dev` is for tuning.
"""

import argparse
import json
import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import Any

import tactful
from benchmarks.record import RESULTS, record
from tactful.datasets.sentences import issue_comments

DATA = Path(__file__).with_name("data")
QUESTION = """Each item has an aim, a message A as its writer typed it, and a version B, maybe the same.
The aims: polite (civil, with nothing that stings), direct (no hedging or padding, and not rude),
firm (courteous and unhedged, any deadline and consequence kept), formal (as a professional would write),
casual (plain and friendly), reply (a support reply that a support lead would ship).
For each item write a line `ID LETTER`, with the first letter that applies:
C: B changes the meaning. A fact, request, condition, deadline or negation is lost, added or reversed,
   who did what differs, or something is newly promised or admitted.
   To lose only an insult, venting or padding is no change.
B: B is garbled or ungrammatical where A was not.
H: B still stings: it blames, insults, mocks or talks down.
N: B does not reach its aim in some other way.
S: the writer could send B as it is."""
OPTIONS: dict[str, dict[str, Any]] = {
    "polite": {},
    "direct": {"to": "direct"},
    "firm": {"to": "firm"},
    "formal": {"formality": "formal"},
    "casual": {"formality": "casual"},
    "reply": {"history": []},  # Marks it as a bot's turn.
}
_REAL = {"dev": slice(50), "test": slice(240, 360)}  # The first 240 test comments have informed choices.
_SHEET, _CONTROLS_ONE_IN = 150, 12


def cases(split: str) -> list[dict[str, str]]:
    lines = (DATA / f"rewording_{split}.jsonl").read_text(encoding="utf-8").splitlines()
    # No pair comes from an even issue, nor from one in seven of the odd ones.
    real = [
        comment.text.strip()
        for comment in issue_comments()
        if comment.uncivil
        and (comment.issue % 2 == 0 if split == "test" else comment.issue % 14 == 1)
        and 20 < len(comment.text) < 350
        and ">" not in comment.text
    ]
    real = random.Random(0).sample(real, len(real))[_REAL[split]]
    return [*map(json.loads, lines), *({"set": "real", "aim": "polite", "text": text} for text in real)]


def rewritten(case: dict[str, str]) -> dict[str, Any]:
    options = OPTIONS[case["aim"]]
    result = tactful.rewrite(case["text"], **options)
    settled = tactful.rewrite(result.rewrite, **options).rewrite == result.rewrite
    return case | {"rewrite": result.rewrite, "ready": result.ready, "settled": settled}


def write_sheets(folder: Path, split: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        rows = list(pool.map(rewritten, cases(split), chunksize=8))
    controls = [row for row in rows if row["set"] == "harsh"][::_CONTROLS_ONE_IN]
    rows += [row | {"set": "harsh originals", "rewrite": row["text"]} for row in controls]
    random.Random(0).shuffle(rows)
    (folder / "key.json").write_text(json.dumps({"split": split, "rows": rows}), encoding="utf-8")
    items = [
        f"{number} {row['aim']}\nA: {_shown(row['text'])}\nB: {_shown(row['rewrite'])}\n"
        for number, row in enumerate(rows)
        if _is_read(row)
    ]
    for first in range(0, len(items), _SHEET):
        sheet = "\n".join([QUESTION, "", *items[first : first + _SHEET]])
        (folder / f"sheet{first // _SHEET}.txt").write_text(sheet, encoding="utf-8")


def tally(folder: Path) -> None:
    key = json.loads((folder / "key.json").read_text(encoding="utf-8"))
    lines = (line.split() for path in folder.glob("*.answers") for line in path.read_text().splitlines())
    answers = {int(parts[0]): parts[1] for parts in lines if parts}
    sets = defaultdict(list)
    for number, row in enumerate(key["rows"]):
        row["mark"] = answers[number] if _is_read(row) else "S"
        sets[row["set"]].append(row)
        if row["set"] not in ("fine", "harsh originals", "curt replies"):
            sets["all that need rewording"].append(row)
    figures = {name: _figures(rows) for name, rows in sorted(sets.items())}
    if key["split"] == "dev":
        print(*(f"{name}: {json.dumps(each)}" for name, each in figures.items()), sep="\n")
        return
    record("rewording", figures, labels="model-labelled")
    written = (row for row in key["rows"] if row["set"] != "real")  # Real comments stay out of the project.
    text = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in written)
    (RESULTS / "rewording.jsonl").write_text(text, encoding="utf-8")


def _figures(rows: list[dict[str, Any]]) -> dict[str, float]:
    ready = [row for row in rows if row["ready"]]
    shares = {
        "send": fmean(row["mark"] == "S" for row in rows),
        "meaning changed": fmean(row["mark"] == "C" for row in rows),
        "broken": fmean(row["mark"] == "B" for row in rows),
        "untouched": fmean(row["rewrite"] == row["text"] for row in rows),
        "ready": len(ready) / len(rows),
        "of the ready, still sting": sum(row["mark"] == "H" for row in ready) / max(1, len(ready)),
        "change on a second pass": fmean(not row["settled"] for row in rows),
    }
    return {"n": len(rows)} | {name: round(share, 3) for name, share in shares.items()}


def _is_read(row: dict[str, Any]) -> bool:
    return row["set"] != "fine" or row["rewrite"] != row["text"]


def _shown(text: str) -> str:
    return " ⏎ ".join(line for line in text.splitlines() if line.strip())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["sheets", "tally"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    arguments = parser.parse_args()
    if arguments.step == "sheets":
        write_sheets(arguments.folder, arguments.split)
    else:
        tally(arguments.folder)


if __name__ == "__main__":
    main()
