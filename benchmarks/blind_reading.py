"""Blind readings of rewrites. `sheets` writes what the readers see, and `tally` counts their answers.

Each reader gets one sheet and nothing else, and writes `ID ANSWER` lines to a file of the same name
ending in `.answers`. The key says which system wrote what.
"""

import argparse
import json
import random
import re
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

from benchmarks.parallel import rewrite_all
from benchmarks.paraphrase import outputs_of, test_cases
from benchmarks.record import record
from benchmarks.samples import CORPORA, real_messages
from tactful.datasets import intents, paraphrase
from tactful.restyling.augmentation import build_augmenter

SCALE = """Ignoring punctuation, typos and missing context, how natural is each message? Answer 1 to 5.
5: one can imagine a native speaker sending it online. 4: minor errors that simple edits would mend.
3: understandable, but it needs more involved edits. 2: barely understandable. 1: entirely broken."""
MEANING = """B is A with its tone edited. Courtesies, swearing and put-downs may come and go, and an order
may become a request. Has a fact, a name, a number, a negation, a deadline or the thing asked for changed?
Answer same or changed."""
PREFERENCE = (
    """Ignoring case, spacing and missing context, which message is more natural? Answer A, B or tie."""
)
ENGLISH = """Is each message correct English, as a careful customer might write it?
Product names may be strange. Answer correct or faulty."""
LEVELS = {"polite": 100, "very-polite": 50, "direct": 50}


def level_sheets(seed: int) -> dict:
    """200 rewrites that changed something, with their originals rated by another reader."""
    rng, pairs = random.Random(seed), []
    corpora = tuple(corpus for corpus in CORPORA if corpus != "convabuse")
    pool = real_messages(1400, seed, corpora, longest=240)
    rng.shuffle(pool)
    for number, (level, count) in enumerate(LEVELS.items()):
        texts = pool[number :: len(LEVELS)]
        pairs += [(level, r.text, r.rewrite) for r in rewrite_all(texts, level) if r.edits][:count]
    return {
        "rewrites": (SCALE, [(level, new) for level, _, new in pairs]),
        "originals": (SCALE, [("originals", old) for _, old, _ in pairs]),
        "meaning": (MEANING, [("meaning", f"A: {old} ||| B: {new}") for _, old, new in pairs]),
    }


def paper_sheets(seed: int) -> dict:
    rng = random.Random(seed)
    pairs, rated = [], []
    for experiment in "AB":
        cases = rng.sample(test_cases(experiment), 100)
        published = paraphrase.published_outputs(experiment, "ilp")
        ours = outputs_of("default", cases)
        for case, output in zip(cases, ours, strict=True):
            sides = [_flattened(output.text), _flattened(published[case.id])]
            our_side = rng.choice("AB")
            first, second = sides if our_side == "A" else sides[::-1]
            pairs.append((our_side, f"A: {first} ||| B: {second}"))
        rated += [("default", _flattened(output.text)) for output in ours[:50]]
        rated += [("published ilp", _flattened(published[case.id])) for case in cases[:50]]
        for system in ("retrieval", "greedy", "exact (--preset paper)"):
            rated += [(system, _flattened(output.text)) for output in outputs_of(system, cases[:50])]
    return {"preference": (PREFERENCE, pairs), "planners": (SCALE, rated)}


def enriched_sheets(seed: int) -> dict:
    """The full variants that `augment` would keep, of typed traffic and of tidy examples."""
    augment, items = build_augmenter(["enriched"], seed=seed), []
    corpora = {"curekart": intents.hint3("curekart").test, "banking77": intents.banking77().test}
    for name, rows in corpora.items():
        for text, _ in random.Random(seed).sample(rows, 100):
            _, variant = augment(text)
            if variant.edits and not variant.is_doubtful:
                items.append((name, " ".join(variant.text.split())))
    return {"english": (ENGLISH, items)}


STUDIES = {"levels": level_sheets, "paper": paper_sheets, "enriched": enriched_sheets}


def write_sheets(folder: Path, study: str, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    key, order = {}, {}
    for name, (question, items) in STUDIES[study](seed).items():
        order[name] = random.Random(f"{seed}{name}").sample(range(len(items)), len(items))
        items = [items[number] for number in order[name]]
        lines = [f"{number} | {text}" for number, (_, text) in enumerate(items)]
        (folder / f"{name}.txt").write_text("\n".join([question, "", *lines, ""]), encoding="utf-8")
        key[name] = [label for label, _ in items]
    (folder / "key.json").write_text(
        json.dumps({"study": study, "seed": seed, "labels": key, "order": order})
    )


def tally(folder: Path) -> None:
    key = json.loads((folder / "key.json").read_text())
    figures, by_item = {}, {}
    for name, labels in key["labels"].items():
        given = dict(
            line.split()[:2] for line in (folder / f"{name}.answers").read_text().splitlines() if line
        )
        answers = [given[str(number)] for number in range(len(labels))]
        by_item[name] = dict(zip(key["order"][name], answers, strict=True))
        if name == "meaning":
            figures[name] = Counter(answers)
        elif name == "english":
            figures[name] = Counter(
                f"{label}, {answer}" for answer, label in zip(answers, labels, strict=True)
            )
        elif name == "preference":
            figures[name] = Counter(
                "tie" if answer == "tie" else "default wins" if answer == ours else "published wins"
                for answer, ours in zip(answers, labels, strict=True)
            )
        else:
            ratings = defaultdict(list)
            for label, answer in sorted(zip(labels, answers, strict=True)):
                for group in (label, "all") if name == "rewrites" else (label,):
                    ratings[group].append(int(answer))
            figures[name] = {
                group: {"n": len(each), "mean": fmean(each), "at 3 or below": fmean(r <= 3 for r in each)}
                for group, each in ratings.items()
            }
    if "originals" in by_item:
        poor = [item for item, rating in by_item["rewrites"].items() if int(rating) <= 3]
        worse = [item for item in poor if by_item["rewrites"][item] < by_item["originals"][item]]
        figures["rewrites at 3 or below, and below their original"] = len(worse)
    record(f"blind_reading_{key['study']}", figures, seed=key["seed"], labels="model-labelled")


def _flattened(text: str) -> str:
    """Lower-cased and spaced alike, so that neither side is known by its tokenisation."""
    text = re.sub(r" ?(n) ?['’] ?t\b", r"\1't", text.lower())
    return " ".join(
        re.findall(r"<unk>|\w+(?:'\w+)?|[^\w\s]", re.sub(r" ?['’] ?(s|m|d|t|ll|re|ve)\b", r"'\1", text))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["sheets", "tally"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--study", choices=list(STUDIES), default="levels")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.step == "sheets":
        write_sheets(arguments.folder, arguments.study, arguments.seed)
    else:
        tally(arguments.folder)


if __name__ == "__main__":
    main()
