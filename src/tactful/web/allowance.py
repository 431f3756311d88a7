"""Bounds the time that one request may spend on rewriting."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from tactful.bots.reply_rewriter import ReplyRewriter
from tactful.measure.notices import Notice
from tactful.rewriting.aim import Aim
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers import Proposer, Stage
from tactful.rewriting.rewriter import Rewriter
from tactful.web import limits

Process = TypeVar("Process")
_REMEDY = "Send less at a time, or use the command `tactful rewrite`, which has no time limit."


class Allowance:
    """One request's clock. It starts with the work, so waiting in the queue costs nothing."""

    def __init__(self) -> None:
        self._start: float | None = None
        self._is_over = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        # If the client has left, a thread may still be at work for it.
        self._is_over = True

    def is_spent(self, stage: Stage) -> bool:
        # Rewording is the slow part. It stops first, so that the quick edits still have time.
        seconds = limits.REWORDING_SECONDS if stage == "sentences" else limits.REWRITING_SECONDS
        now = time.monotonic()
        self._start = self._start or now
        return self._is_over or now - self._start >= seconds

    def bound(self, process: Process) -> Process:
        """Anything but a rewriter reads a message a few times at most, and needs no bound."""
        if isinstance(process, ReplyRewriter):
            return replace(process, plain=self.bound(process.plain))
        if isinstance(process, Rewriter):
            return replace(process, proposers=tuple(_Bounded(each, self) for each in process.proposers))
        return process


@dataclass(frozen=True)
class _Bounded:
    proposer: Proposer
    allowance: Allowance

    @property
    def stage(self) -> Stage:
        return self.proposer.stage

    @property
    def is_cheap(self) -> bool:
        return self.proposer.is_cheap

    def propose(self, source: Source, aim: Aim) -> Iterator[Proposal | Notice]:
        """Proposers work as they are asked for more, so to stop asking stops the work."""
        reached = 0
        if not self.allowance.is_spent(self.stage):
            for offered in self.proposer.propose(source, aim):
                if isinstance(offered, Proposal) and offered.sentence is not None:
                    reached = offered.sentence.start
                yield offered
                if self.allowance.is_spent(self.stage):
                    break
            else:
                return
        if self.stage == "sentences":
            cause = "The server ran out of time, and did not try to reword the rest."
            yield Notice("unfinished", f"{cause} {_REMEDY}", reached, len(source.message.text))
        else:
            yield Notice("unfinished", f"The server ran out of time before it had tried all edits. {_REMEDY}")
