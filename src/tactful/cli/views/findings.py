"""The three ways that `tactful check` writes a finding."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tactful.checking.findings import Finding
from tactful.checking.lines import Lines
from tactful.checking.verdicts import Verdict
from tactful.cli.views.display import excerpt, safe

_LONGEST = 300
_IN_DATA = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_PROPERTY = {**_IN_DATA, ":": "%3A", ",": "%2C"}


@dataclass(frozen=True)
class Placed:
    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    finding: Finding

    @classmethod
    def of(cls, finding: Finding, path: str, lines: Lines) -> "Placed":
        return cls(path, *lines.line_and_column(finding.start), *lines.line_and_column(finding.end), finding)

    def to_record(self) -> dict[str, Any]:
        return {
            name: value for name, value in vars(self).items() if name != "finding"
        } | self.finding.to_record()


def as_text(placed: Placed) -> str:
    path = safe(placed.path).replace("\n", " ")
    return f"{path}:{placed.line}:{placed.column}: {placed.finding.rule}: {_message(placed.finding)}"


def as_annotation(placed: Placed) -> str:
    """A workflow command for GitHub Actions, which takes columns only within one line."""
    properties = {"file": placed.path.replace("\\", "/"), "line": placed.line, "endLine": placed.end_line}
    if placed.line == placed.end_line:
        properties |= {"col": placed.column, "endColumn": placed.end_column - 1}
    properties["title"] = f"Tactful: {placed.finding.rule}"
    listed = ",".join(f"{k}={str(v).translate(str.maketrans(_IN_PROPERTY))}" for k, v in properties.items())
    message = _message(placed.finding).translate(str.maketrans(_IN_DATA))
    return f"::{'error' if placed.finding.blocks else 'warning'} {listed}::{message}"


def verdict_lines(verdict: Verdict) -> Iterator[str]:
    yield verdict.verdict
    yield from (f"{finding.rule}: {_message(finding)}" for finding in verdict.findings)
    if verdict.findings:
        yield f"Feedback: {safe(verdict.feedback)}"


def _message(finding: Finding) -> str:
    suggestion = finding.suggestion
    remedy = f'Try: "{excerpt(suggestion, _LONGEST)}"' if suggestion else "Reword it."
    remedy = "Cut it." if suggestion == "" else remedy
    return f'"{excerpt(finding.text, _LONGEST)}" {safe(finding.reason)} {remedy}'
