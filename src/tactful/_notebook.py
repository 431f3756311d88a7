"""Shows a score, a rewrite or a restyling in a notebook. Everything that came from a user is escaped."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, is_dataclass
from html import escape
from itertools import pairwise
from typing import Any

# Inline and translucent, so that it needs no style sheet and suits light and dark themes.
_MARKED = "background:rgba(255,190,0,.3);color:inherit"
_STINGING = "background:rgba(230,60,60,.3);color:inherit"
_REMOVED = "background:rgba(230,60,60,.25)"
_ADDED = "background:rgba(40,180,90,.25);text-decoration:none"
_CELL = "text-align:left;vertical-align:top"


class Shown:
    """Gives a result its view. The result has `text` and `warnings`, and either `markers` or `edits`."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        rows = (
            f'<tr><th style="{_CELL}">{name}</th><td style="{_CELL}">{cell}</td></tr>'
            for name, cell in _cells(self).items()
            if cell
        )
        return f"<table>{''.join(rows)}</table>"


def table_of(results: Sequence[Any], caption: str) -> str:
    rows = [_cells(result) for result in results]
    names = [name for name in (rows[0] if rows else ()) if any(row[name] for row in rows)]
    lines = [_line("th", names), *(_line("td", (row[name] for name in names)) for row in rows)]
    return f"<table><caption>{_escaped(caption)}</caption>{''.join(lines)}</table>"


def _line(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f'<{tag} style="{_CELL}">{cell}</{tag}>' for cell in cells) + "</tr>"


def _cells(result: Any) -> dict[str, str]:
    if hasattr(result, "markers"):
        stings = result.stings or ()
        reasons = (_paragraph([_escaped(f"“{result.text[s.start : s.end]}” {s.reason}")]) for s in stings)
        cells = {"text": _marked(result.text, result.markers, stings), "stings": "".join(reasons)}
        names: tuple[str, ...] = ("politeness", "formality", "strategies", "rubric")
    else:
        cells = {"rewrite": _edited(result.text, result.edits)}
        names = ("ready", "status", "before", "after", "target")
    cells |= {name: _escaped(_worded(getattr(result, name, None))) for name in names}
    others = getattr(result, "alternatives", None) or ()
    cells["alternatives"] = "".join(_edited(result.text, other.edits) for other in others)
    return cells | {"warnings": "<br>".join(_escaped(warning.message) for warning in result.warnings)}


def _worded(value: Any) -> str:
    if is_dataclass(value) and not isinstance(value, type):
        return ", ".join(f"{name} {number:.1f}" for name, number in asdict(value).items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(value)
    return f"{value:.2f}" if isinstance(value, float) else value or ""


def _marked(text: str, markers: Sequence[Any], stings: Sequence[Any]) -> str:
    """They may overlap, so the text is cut at every edge and each part names all that cover it."""
    opening: dict[int, list[Any]] = {0: [], len(text): []}
    for span in (*markers, *stings):
        opening.setdefault(span.start, []).append(span)
        opening.setdefault(span.end, [])
    parts = []
    covering: list[Any] = []
    for start, end in pairwise(sorted(opening)):
        covering = [span for span in covering if span.end > start] + opening[start]
        names = ", ".join(span.kind if hasattr(span, "reason") else span.strategy for span in covering)
        style = _STINGING if any(hasattr(span, "reason") for span in covering) else _MARKED
        parts.append(_tagged("mark", style, names, text[start:end]) if names else _escaped(text[start:end]))
    return _paragraph(parts)


def _edited(text: str, edits: Sequence[Any]) -> str:
    parts, position = [], 0
    for edit in edits:
        parts += [
            _escaped(text[position : edit.start]),
            _tagged("del", _REMOVED, edit.reason, text[edit.start : edit.end]),
            _tagged("ins", _ADDED, edit.reason, edit.replacement),
        ]
        position = edit.end
    return _paragraph([*parts, _escaped(text[position:])])


def _tagged(tag: str, style: str, title: str, text: str) -> str:
    return f'<{tag} style="{style}" title="{_escaped(title)}">{_escaped(text)}</{tag}>' if text else ""


def _paragraph(parts: Iterable[str]) -> str:
    # Without these classes Jupyter would typeset what stands between two prices as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="white-space:pre-wrap">{"".join(parts)}</div>'


def _escaped(text: str) -> str:
    """A lone surrogate would stop the notebook from saving."""
    return escape(text.encode(errors="replace").decode())
