"""The three ways that `tactful check` writes a finding."""

from tactful.checking.documents import Problem
from tactful.cli.views.display import excerpt, safe

_LONGEST = 300
_IN_DATA = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_PROPERTY = {**_IN_DATA, ":": "%3A", ",": "%2C"}


def as_text(problem: Problem) -> str:
    path = safe(problem.path).replace("\n", " ")
    return f"{path}:{problem.line}:{problem.column}: {problem.level}: {_message(problem)}"


def as_annotation(problem: Problem) -> str:
    """A workflow command for GitHub Actions, which takes columns only within one line."""
    properties = {"file": problem.path.replace("\\", "/"), "line": problem.line, "endLine": problem.end_line}
    if problem.line == problem.end_line:
        properties |= {"col": problem.column, "endColumn": problem.end_column - 1}
    properties["title"] = f"Tactful: {problem.level}"
    listed = ",".join(f"{k}={str(v).translate(str.maketrans(_IN_PROPERTY))}" for k, v in properties.items())
    message = _message(problem).translate(str.maketrans(_IN_DATA))
    return f"::{'error' if problem.level == 'rude' else 'warning'} {listed}::{message}"


def _message(problem: Problem) -> str:
    remedy = f'Try: "{excerpt(problem.suggestion, _LONGEST)}"' if problem.suggestion else "Reword it."
    return f'"{excerpt(problem.text, _LONGEST)}" {problem.reason} {remedy}'
