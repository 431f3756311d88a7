"""The report of `tactful fit ratings`, as text for a terminal."""

from collections.abc import Iterator, Sequence

from tactful.measure.ratings import FEWEST_RATINGS, FREE_TASKS, Aggregation, Reason

_LISTED = 8
_REASONS = {
    Reason.BLANK: "left blank",
    Reason.CANNOT_TELL: '"I cannot tell"',
    Reason.REJECTED_RATER: "by a dropped rater",
    Reason.REPEATED: "of an item that the rater had already rated",
    Reason.TOO_FEW: "of a dropped item",
}


def text_report(result: Aggregation) -> str:
    return "\n".join([*_summary(result), *_dropped(result)])


def _summary(result: Aggregation) -> Iterator[str]:
    items, ratings = len(result.items), result.ratings_kept
    yield (
        f"Kept {items:,} of {items + len(result.dropped_items):,} items and {ratings:,} of "
        f"{ratings + len(result.dropped_ratings):,} ratings, from {len(result.raters):,} raters."
    )
    if flagged := sum(item.machine_generated for item in result.items):
        yield f"Items that most of their raters marked machine-generated: {flagged:,}."
    if graded := [grade.correct / grade.controls for grade in result.raters if grade.controls]:
        accuracy = sum(graded) / len(graded)
        yield f"Raters graded on control items: {len(graded):,}, with a mean accuracy of {accuracy:.0%}."
    else:
        yield "No rater was graded: no rated item is marked formal or informal in a column named 'control'."
    if found := result.agreement:
        yield f"\nAgreement on {found.items:,} items"
        interval = f"95% interval {found.icc_low:.2f} to {found.icc_high:.2f}"
        yield f"  ICC of the mean       {found.icc:.2f} ({interval})"
        yield f"  Krippendorff's alpha  {found.alpha:.2f}"
    else:
        yield "\nAgreement cannot be measured: it needs two items, other than controls, with different means."


def _dropped(result: Aggregation) -> Iterator[str]:
    if not result.dropped_ratings:
        yield "\nNothing was dropped."
        return
    # Names are quoted by repr, which also disarms terminal escapes.
    raters = [
        f"{grade.rater[:60]!r} at task {grade.rejected_at_task}; {grade.correct} of {grade.controls} right"
        for grade in result.raters
        if grade.rejected_at_task
    ]
    yield from _section(f"Raters dropped, at or below chance on controls after {FREE_TASKS} tasks", raters)
    items = [f"{item.item[:60]!r} has {item.ratings_left}" for item in result.dropped_items]
    yield from _section(f"Items dropped, left with under {FEWEST_RATINGS} ratings", items)
    yield f"\nRatings dropped: {len(result.dropped_ratings):,}"
    for reason, words in _REASONS.items():
        if lines := [str(rating.line) for rating in result.dropped_ratings if rating.reason is reason]:
            listed = ", ".join(lines[:_LISTED]) + (", ..." if lines[_LISTED:] else "")
            yield f"  {len(lines):,} {words} (line{'s' if lines[1:] else ''} {listed})"
    yield "\n--report json lists every one."


def _section(title: str, entries: Sequence[str]) -> Iterator[str]:
    if entries:
        yield f"\n{title}: {len(entries):,}"
        yield from (f"  {entry}" for entry in entries[:_LISTED])
    if rest := entries[_LISTED:]:
        yield f"  and {len(rest):,} more"
