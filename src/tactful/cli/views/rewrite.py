"""How a rewrite looks in a terminal and in a pipe."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tactful.cli.views.display import dimmed, excerpt, meter, safe, safe_text, warnings_view
from tactful.rewriting.result import Rewrite
from tactful.text.edits import Edit
from tactful.text.spans import Span

_CUT, _ADDED = "red strike", "bold green"
STATUS = {"reached": "Reached", "closest": "As close as edits get", "unchanged": "Left as it is"}


def rewrite_lines(result: Rewrite) -> str:
    return "\n".join([result.rewrite, *(other.rewrite for other in result.alternatives or ())])


def edits_view(text: str, edits: tuple[Edit, ...], skipped: tuple[Span, ...] = ()) -> list[RenderableType]:
    """The new text, and then each edit with its reason."""
    parts: list[RenderableType] = [dimmed(_highlighted(text, edits), skipped, edits), Text()]
    if edits:
        listed = Table.grid(padding=(0, 2))
        for edit in edits:
            listed.add_row(_change(text, edit), Text(edit.reason, "dim"))
        parts += [listed, Text()]
    return parts


def rewrite_view(result: Rewrite) -> RenderableType:
    parts = edits_view(result.text, result.edits, result.skipped)
    scores = Table.grid(padding=(0, 2))
    scores.add_row("Politeness before", meter(result.before))
    scores.add_row(
        "Politeness after", meter(result.after), f"{STATUS[result.status]} (target {result.target:+.2f})"
    )
    if result.formality_before is not None and result.formality_after is not None:
        scores.add_row("Formality before", meter(result.formality_before))
        scores.add_row("Formality after", meter(result.formality_after))
    parts.append(scores)
    if result.alternatives:
        others = Table.grid(padding=(0, 2))
        for other in result.alternatives:
            others.add_row(f"{other.after:+.2f}", _highlighted(result.text, other.edits))
        parts += [Text("\nAlternatives", "bold"), others]
    parts.append(
        Text("Ready to send.", "green") if result.ready else Text("Look at it before you send it.", "yellow")
    )
    return Group(*parts, warnings_view(result.warnings))


def _highlighted(text: str, edits: tuple[Edit, ...]) -> Text:
    """The rewrite alone, so that it can be copied."""
    shown, position = Text(), 0
    for edit in edits:
        shown.append(safe(text[position : edit.start])).append(safe_text(edit.replacement, _ADDED))
        position = edit.end
    return shown.append(safe(text[position:]))


def _change(text: str, edit: Edit) -> Text:
    old, new = excerpt(text[edit.start : edit.end]), excerpt(edit.replacement)
    if old and new:
        return Text.assemble((old, _CUT), " → ", (new, _ADDED))
    return Text.assemble("- ", (old, _CUT)) if old else Text.assemble("+ ", (new, _ADDED))
