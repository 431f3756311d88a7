"""The body and the reply of POST /v1/check."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from tactful.checking.settings import settings_for
from tactful.checking.style import shipped_style
from tactful.checking.verdicts import verdict_on
from tactful.web.bodies import HasRecord, Messages, Named, Text
from tactful.web.shelves import Shelves


class CheckRequest(Messages):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"text": "Refund denied.", "style": "support"}]}
    )

    prompt: Text | None = Field(None, description="The customer's last message.")
    style: Named | None = Field(None, description="In place of the server's: a name, or a [style] table.")

    def overhead(self) -> int:
        parts = self.style.values() if isinstance(self.style, dict) else ()
        return len(self.prompt or "") + sum(len(part) for part in parts if isinstance(part, list | dict))

    def prepare(self, shelves: Shelves) -> Callable[[str], HasRecord]:
        # A name is looked up, and never opened.
        style = shipped_style(self.style) if isinstance(self.style, str) else self.style
        return partial(verdict_on, prompt=self.prompt, settings=settings_for(style))


class Finding(BaseModel):
    start: int
    end: int
    rule: str
    level: Literal["rude", "blunt", "style"]
    strategy: str | None
    reason: str
    politeness: float
    text: str
    suggestion: str | None


class Verdict(BaseModel):
    text: str
    verdict: Literal["pass", "revise", "block"]
    findings: list[Finding]
    feedback: str
