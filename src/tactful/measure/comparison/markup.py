"""The pieces that both HTML reports are made of. A report needs no script, font or network."""

import html
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tactful.measure.comparison import wording
from tactful.measure.comparison.results import Side

# Controls, lone surrogates, and the marks that reorder the text around them.
_UNSHOWABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def document(heading: str, verdict: str, sides: Sequence[Side], notes: Iterable[str], sections: str) -> str:
    """`heading` and `sections` are markup. All else is escaped."""
    cards = "".join(
        f"<p>{tag(number, len(sides))} <strong>{text(side.name)}</strong><span>{wording.size(side)}</span>"
        f"<span>{text(wording.origin(side))}</span></p>"
        for number, side in enumerate(sides)
    )
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{re.sub("</?span>", "", heading)}</title>
<style>{report_style()}</style>
</head>
<body>
<main>
<h1>{heading}</h1>
<p class="verdict">{text(verdict)}</p>
<div class="sides">{cards}</div>
<ul class="notes">{"".join(f"<li>{text(note)}</li>" for note in notes)}</ul>
{sections}
</main>
</body>
</html>
"""


def report_style() -> str:
    """Exactly what the report's style element holds, so that a page that shows it can allow it by hash."""
    return "\n" + Path(__file__).with_name("report.css").read_text(encoding="utf-8")


def tag(side: int, of: int = 2) -> str:
    return f'<b class="tag {"ab"[side] if of == 2 else "unsure"}">{wording.LETTERS[side]}</b>'


def row(label: str, cells: Iterable[str], significant: bool) -> str:
    data = "".join(f"<td>{cell}</td>" for cell in cells)
    return f'<tr class="{"found" if significant else "unsure"}"><th scope="row">{label}</th>{data}</tr>\n'


def table(head: Sequence[str], rows: Iterable[str], kind: str = "scores") -> str:
    header = "".join(f'<th scope="col">{cell}</th>' for cell in head)
    return (
        f'<div class="scroll" tabindex="0"><table class="{kind}"><thead><tr>{header}</tr></thead>\n'
        f"<tbody>{''.join(rows)}</tbody></table></div>"
    )


def text(plain: str) -> str:
    return html.escape(_UNSHOWABLE.sub("\ufffd", plain))
