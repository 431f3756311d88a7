"""Asks a chat model for a new version of a message, and returns it as checked edits."""

from collections.abc import Mapping
from typing import Any

from tactful.measure.analysis import Analysis
from tactful.restyling.free_text.checks import Original
from tactful.restyling.free_text.words import STRAIGHT
from tactful.rewriting.checks import Check
from tactful.rewriting.proposal import Proposal
from tactful.services.chat.client import ChatModel, UnusableError
from tactful.services.chat.editing import Shown, editing_request, unwrapped
from tactful.text.edits import Edit, diff_edits

_RULES = """
Keep the writer's own words for things and actions, with no synonyms, and keep the line breaks.
Reply with the edited message alone."""
_REASON = "Written by the chat model"


def ask_for_edits(
    model: ChatModel,
    original: Original,
    instructions: str,
    shown: Shown,
    task: Mapping[str, Any],
    fault_in: Check,
    draw: int | None = None,
) -> tuple[Edit, ...]:
    """Raises UnusableError if two answers fail. With a `draw`, the model samples, and each draw differs."""
    text = original.source.message.text
    keep = {"keep": original.source.keep} if original.source.keep else {}
    task = {**task, **keep, "message": text.strip().replace("\r\n", "\n")}
    request = editing_request(instructions + _RULES, shown, task, len(text), draw)

    def read(reply: str) -> tuple[Edit, ...]:
        if len(reply) > 3 * len(text) + 300:
            raise UnusableError("it is far longer than the message")
        written = Analysis.of(_laid_out_like(text, unwrapped(reply, text)))
        # Before the diff, which is very slow between long texts that have little in common.
        if fault := original.fault_in(written):
            raise UnusableError(fault)
        edits = tuple(
            edit
            for edit in diff_edits(text, written.message.text, _REASON, "rewording")
            if text[edit.start : edit.end].translate(STRAIGHT) != edit.replacement.translate(STRAIGHT)
        )
        if fault := fault_in(Proposal(original.source, edits)) if edits else "it changes nothing":
            raise UnusableError(fault)
        return edits

    return model.answer(request, text, read)


def _laid_out_like(text: str, written: str) -> str:
    written = written.strip().replace("\r\n", "\n").replace("\n", "\r\n" if "\r\n" in text else "\n")
    return text[: len(text) - len(text.lstrip())] + written + text[len(text.rstrip()) :]
