"""Whether one reply may be sent, and what to tell the model that wrote it."""

import logging
from dataclasses import dataclass
from typing import Any, Literal

from tactful.checking.documents import findings_of
from tactful.checking.findings import Finding
from tactful.checking.judging import judge
from tactful.checking.passages import Passage
from tactful.checking.settings import Settings
from tactful.text.message import MAX_CHARACTERS, checked_text

_MOST_POINTS, _QUOTED_CHARACTERS = 4, 60
_MOST_SUGGESTIONS = 20  # In a record, so that a long reply cannot hold up a server.
_log = logging.getLogger("tactful")


@dataclass(frozen=True)
class Verdict:
    text: str
    prompt: str | None
    findings: tuple[Finding, ...]

    @property
    def verdict(self) -> Literal["pass", "revise", "block"]:
        return (
            "block" if any(each.blocks for each in self.findings) else "revise" if self.findings else "pass"
        )

    @property
    def feedback(self) -> str:
        """Short enough to prompt a model again with: one point for each rule, the gravest first."""
        points: dict[tuple[str, str], str] = {}
        for finding in sorted(self.findings, key=lambda each: not each.blocks):
            words = " ".join(finding.text.split())
            words = words if len(words) <= _QUOTED_CHARACTERS else f"{words[: _QUOTED_CHARACTERS - 1]}…"
            points.setdefault((finding.rule, finding.reason), f'"{words}": {finding.reason}')
        listed = " ".join(list(points.values())[:_MOST_POINTS])
        return (
            f"Write the reply again, with the same facts and without these faults. {listed}" if listed else ""
        )

    def to_record(self) -> dict[str, Any]:
        findings = [finding.to_record(n < _MOST_SUGGESTIONS) for n, finding in enumerate(self.findings)]
        return {"verdict": self.verdict, "findings": findings, "feedback": self.feedback}


def verdict_on(text: str, prompt: str | None, settings: Settings, engine: str = "edits") -> Verdict:
    """No `tactful: off` counts here, since a customer could talk a model into writing one."""
    passage = Passage(checked_text(text), range(len(text) + 1), "reply")
    prompt = None if prompt is None else checked_text(prompt)
    flagged = list(judge(text, "reply", settings, prompt))
    return Verdict(text, prompt, tuple(findings_of(passage, flagged, settings, engine, prompt)))


def blocking_verdict(settings: Settings, text: str, prompt: str | None) -> Verdict | None:
    """For a live bot. The log names the rules, and holds none of the words."""
    verdict = verdict_on(text, prompt and prompt[-MAX_CHARACTERS:], settings)
    if verdict.verdict != "block":
        return None
    rules = dict.fromkeys(finding.rule for finding in verdict.findings if finding.blocks)
    _log.warning("A reply was blocked, for: %s.", ", ".join(rules))
    return verdict
