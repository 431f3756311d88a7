"""The recorded figures as the table in docs/research/speed.md."""

from collections.abc import Iterator
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/research/speed.md"
OPENING, CLOSING = "<!-- Written by `python -m benchmarks.speed`. -->\n", "<!-- End of what it writes. -->\n"

_JOBS = {
    "strategies": "`score --only strategies`",
    "score": "`score`",
    "rewrite": "`rewrite --to polite`",
    "planner": "The planner",
}
_PEERS = {
    "convokit": "ConvoKit",
    "convokit-batched": "ConvoKit, parsing in batches",
    "roberta": "RoBERTa-base",
    "pulp": "PuLP",
}
_TARGETS = {
    ("strategies", "convokit"): 25,
    ("score", "convokit"): 2,
    ("score", "roberta"): 8,
    ("rewrite", "convokit"): 0.25,
    ("planner", "pulp"): 50,
}
_START_TARGET, _MOST_GROWTH, _MOST_MEGABYTES = 5, 0.2, 500


def render(figures: dict) -> str:
    header = "| Job | Tactful (cores used) | Peer | Its figure (cores used) | Ratio | Per core | Target |"
    lines = [header, "|---" * 7 + "|", *("| " + " | ".join(cells) + " |" for cells in _rows(figures))]
    return "\n".join([*lines, *(f"\n{note}" for note in _notes(figures))]) + "\n"


def write(figures: dict) -> None:
    before, _, rest = PAGE.read_text(encoding="utf-8").partition(OPENING)
    PAGE.write_text(before + OPENING + render(figures) + "\n" + rest[rest.index(CLOSING) :], encoding="utf-8")


def _rows(figures: dict) -> Iterator[list[str]]:
    for job in filter(figures.__contains__, _JOBS):
        ours = figures[job]["tactful"]
        for peer, theirs in figures[job]["peers"].items():
            ratio, target = ours["per second"] / theirs["per second"], _TARGETS.get((job, peer))
            ours_shown, theirs_shown = (
                f"{s['per second']:,.0f}/s ({s['cores']:.1f})" for s in (ours, theirs)
            )
            per_core = ratio * theirs["cores"] / ours["cores"]
            yield [_JOBS[job], ours_shown, _PEERS[peer], theirs_shown, *_ratios(ratio, per_core, target)]
    if "start" in figures:
        ours, theirs = figures["start"]["tactful"], figures["start"]["convokit"]
        ours_shown, theirs_shown = (f"{s['seconds']:.2f} s ({s['cores']:.1f})" for s in (ours, theirs))
        ratio = theirs["seconds"] / ours["seconds"]
        ratios = _ratios(ratio, ratio * theirs["cores"] / ours["cores"], _START_TARGET)
        yield ["Start to first result", ours_shown, "ConvoKit", theirs_shown, *ratios]


def _ratios(ratio: float, per_core: float, target: float | None) -> list[str]:
    verdict = "" if target is None else f"{target}x: {_verdict(ratio >= target)}"
    return [*(f"{times:.0f}x" if times >= 100 else f"{times:.3g}x" for times in (ratio, per_core)), verdict]


def _notes(figures: dict) -> Iterator[str]:
    if planner := figures.get("planner"):
        yield (
            f"The planner and PuLP reached the same optimum on {planner['same optimum']} problems, and both "
            f"found the other {planner['infeasible for both']} infeasible."
        )
    if memory := figures.get("memory"):
        (few, small), (many, large) = memory["megabytes"].items()
        is_met = large <= small * (1 + _MOST_GROWTH) and large < _MOST_MEGABYTES
        yield (
            f"`score` peaked at {small:.0f} MB for {int(few):,} rows and {large:.0f} MB for {int(many):,} "
            f"({large / small - 1:+.0%}), with a new request in 1 row of {memory['new every']}.\n"
            f"The target, within {_MOST_GROWTH:.0%} and under {_MOST_MEGABYTES} MB, is {_verdict(is_met)}."
        )
    if machines := dict.fromkeys(row["machine"] for row in figures.values()):
        yield f"Measured on: {'; '.join(machines)}."


def _verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"
