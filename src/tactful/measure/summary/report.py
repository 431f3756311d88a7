"""A summary as one HTML page that needs no script, font or network."""

import html
import re
from collections import Counter
from pathlib import Path

from tactful.measure.summary.tally import Summary, Tally, Thread

# Controls, lone surrogates, and the marks that reorder the text around them.
_UNSHOWABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_COLOURS = 6  # Further senders are grey.
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 785, 12, 192


def html_report(summary: Summary) -> str:
    title = f"Tone by {' and '.join(summary.fields)}" if summary.fields else "Tone"
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{_text(title)}</title>
<style>{Path(__file__).with_name("report.css").read_text(encoding="utf-8")}</style>
</head>
<body>
<main>
<h1>{_text(title)}</h1>
<p>{_text(summary.source)}. {summary.size}</p>
<p class="help">Politeness runs from -3 (rude) to 3 (very polite), and formality from -3 (casual)
to 3 (formal). The dot is the mean, and the bar reaches one standard deviation to each side.
A mean of few messages is rough.</p>
<div class="scroll">{_groups(summary)}</div>
{_threads(summary)}
</main>
</body>
</html>
"""


def _text(text: str) -> str:
    return html.escape(_UNSHOWABLE.sub("\ufffd", text))


def _groups(summary: Summary) -> str:
    def row(names: tuple[str, ...], tally: Tally) -> str:
        politeness, formality = (tally.mean(scale) for scale in ("politeness", "formality"))
        return (
            f"<tr>{''.join(f'<th>{_text(name)}</th>' for name in names)}"
            f"<td>{tally.messages:,}</td><td>{tally.left_out:,}</td><td>{_figure(politeness)}</td>"
            f"<td>{_dot(politeness, tally.spread('politeness'))}</td><td>{_figure(formality)}</td>"
            f'<td class="words">{tally.commonest()}</td></tr>'
        )

    fields = summary.fields or ("",)
    rows = [row(tuple(name or "(empty)" for name in key), tally) for key, tally in summary.ordered() if key]
    return (
        f"<table><thead><tr>{''.join(f'<th>{_text(name)}</th>' for name in fields)}<td>Messages</td>"
        "<td>Left out</td><td>Politeness</td><td></td><td>Formality</td>"
        '<td class="words">Commonest strategies</td>'
        f"</tr></thead><tbody>{''.join(rows)}</tbody>"
        f"<tfoot>{row(('All', *[''] * (len(fields) - 1)), summary.total)}</tfoot></table>"
    )


def _figure(score: float | None) -> str:
    return "" if score is None else f"{round(score, 2) + 0.0:+.2f}"


def _place(score: float, start: float, end: float) -> str:
    return f"{start + (end - start) * (max(-3, min(3, score)) + 3) / 6:.1f}"


def _dot(mean: float | None, spread: float | None) -> str:
    if mean is None:
        return ""
    low, middle, high = (_place(mean + side * (spread or 0), 5, 175) for side in (-1, 0, 1))
    return (
        f'<svg class="dot sender0" viewBox="0 0 180 20" aria-hidden="true">'
        f'<path class="grid" d="M5 10H175M90 2V18"/>'
        f'<path class="spread" d="M{low} 10H{high}"/><circle cx="{middle}" cy="10" r="4"/></svg>'
    )


def _threads(summary: Summary) -> str:
    if not summary.threads:
        return ""
    some = f"These are the {len(summary.threads)} longest of {summary.thread_count:,} threads. "
    return (
        f'<h2>Turn by turn</h2><p class="help">{some * (summary.thread_count > len(summary.threads))}'
        "Each dot is the politeness of one message. Point at it to read the message.</p>"
        + "".join(map(_thread, summary.threads))
    )


def _thread(thread: Thread) -> str:
    turns, first = thread.turns, thread.length - len(thread.turns) + 1
    senders = [name for name, _ in Counter(turn.sender for turn in turns).most_common(_COLOURS)]
    colours = {name: f"sender{index}" for index, name in enumerate(senders)}
    points = [
        (
            f"{_LEFT + 10 + (_RIGHT - _LEFT - 20) * index / (len(turns) - 1):.1f}",
            _place(turn.politeness, _BOTTOM, _TOP),
        )
        for index, turn in enumerate(turns)
    ]
    grid = "".join(
        f'<path class="grid" d="M{_LEFT} {_place(score, _BOTTOM, _TOP)}H{_RIGHT}"/>'
        f'<text x="{_LEFT - 6}" y="{_place(score, _BOTTOM, _TOP)}" dy="4" text-anchor="end">{label}</text>'
        for score, label in ((3, "polite +3"), (1.5, ""), (0, "0"), (-1.5, ""), (-3, "rude -3"))
    )
    dots = "".join(
        f'<circle class="{colours.get(turn.sender, "")}" cx="{x}" cy="{y}" r="{5 if len(turns) < 80 else 3}">'
        f"<title>{_text(turn.sender)} {_figure(turn.politeness)}: {_text(turn.text)}</title></circle>"
        for turn, (x, y) in zip(turns, points, strict=True)
    )
    rows = "".join(
        f"<tr><td>{number}</td><th>{_text(turn.sender)}</th><td>{_text(turn.date)}</td>"
        f'<td>{_figure(turn.politeness)}</td><td class="words">{_text(turn.text)}</td></tr>'
        for number, turn in enumerate(turns, first)
    )
    legend = "".join(f'<span class="{colours[name]}">{_text(name)}</span>' for name in senders if name)
    return (
        f'<figure><figcaption>{_text(thread.name)}</figcaption><p class="legend">{legend}</p>'
        f'<svg viewBox="0 0 800 215" role="img" aria-label="Politeness, turn by turn">{grid}'
        f'<polyline points="{" ".join(map(",".join, points))}"/>{dots}'
        f'<text x="{_LEFT}" y="210">turn {first:,}</text>'
        f'<text x="{_RIGHT}" y="210" text-anchor="end">turn {thread.length:,}</text></svg>'
        f'<details><summary>The messages</summary><div class="scroll"><table>{rows}</table></div>'
        "</details></figure>"
    )
