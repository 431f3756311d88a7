"""Asks a chat model: a few requests at a time, through the cache, and once more if the answer is no good."""

import json
import os
import threading
from collections.abc import Callable
from dataclasses import astuple, dataclass, field, replace
from typing import TypeVar

from tactful.errors import FatalError, TactfulError
from tactful.services.cache import open_cache
from tactful.services.chat.endpoints import Endpoint
from tactful.services.chat.wire import Dialect, Reply, Request, exchange
from tactful.services.host import RefusedError, ServiceError

Value = TypeVar("Value")

MAX_CHARACTERS = 4_000
_FAILURES_IN_A_ROW = 3
_REFUSALS_IN_A_ROW = 20
_FAULTS = {"cut": "the answer was too long, and was cut off", "refused": "the model refused to answer"}
_TRIAL = Request("Answer in one word.", ("Say OK.",), 16)


class UnusableError(TactfulError):
    """No usable answer came for this message. The text is a clause that says why."""


@dataclass
class _Line:
    """What the threads of a process share about one endpoint."""

    slots: threading.Semaphore
    dialect: Dialect = field(default_factory=Dialect)
    served_model: str | None = None
    failures: int = 0
    refusals: int = 0


_lines: dict[tuple[Endpoint, int], _Line] = {}


def _line(endpoint: Endpoint) -> _Line:
    return _lines.setdefault((endpoint, os.getpid()), _Line(threading.Semaphore(endpoint.requests)))


@dataclass(frozen=True)
class ChatModel:
    """Holds only settings, so it can be pickled, and shared between threads."""

    endpoint: Endpoint
    # llama.cpp answers to any name, so the cache goes by the name that the server gives as well.
    served_model: str

    @classmethod
    def open(cls, endpoint: Endpoint) -> "ChatModel":
        line = _line(endpoint)
        if line.served_model is None:
            try:
                line.served_model = exchange(endpoint, _TRIAL, line.dialect, may_grow=False).model
            except ServiceError as error:
                raise _fatal(error) from None
        return cls(endpoint, line.served_model)

    def answer(self, request: Request, message: str, read: Callable[[str], Value]) -> Value:
        """What `read` makes of the reply. If it raises UnusableError, the model is told why, once."""
        if len(message) > MAX_CHARACTERS:
            raise UnusableError(f"the message is over the limit of {MAX_CHARACTERS:,} characters")
        reply = self._reply(request)
        try:
            return _read(reply, read)
        except UnusableError as fault:
            # The task comes last, because a small model copies whatever it read last.
            objection = f"That answer cannot be used: {fault}. Try again.\n{request.turns[-1]}"
        turns = (*request.turns, reply or "(nothing)", objection)
        return _read(self._reply(replace(request, turns=turns)), read)

    def _reply(self, request: Request) -> str:
        """A whole reply. One that is cut or refused is not kept, and the model is not pressed for it."""
        asked = json.dumps(astuple(request))
        scope = json.dumps([self.endpoint.api, self.endpoint.address, self.endpoint.model, self.served_model])
        try:
            with open_cache("chat", scope) as cache:
                if stored := cache.find([asked]):
                    return stored[asked]
                reply = self._send(request)
                if reply.ending != "whole":
                    raise UnusableError(_FAULTS[reply.ending])
                if reply.text:
                    cache.store({asked: reply.text})
                return reply.text
        except (UnusableError, FatalError):
            raise
        except TactfulError as error:
            raise FatalError(str(error)) from None

    def _send(self, request: Request) -> Reply:
        line = _line(self.endpoint)
        with line.slots:
            try:
                reply = exchange(self.endpoint, request, line.dialect)
            except ServiceError as error:
                status = error.status if isinstance(error, RefusedError) else 0
                # A server may refuse one message for its length or its content, and take the next.
                if status in (400, 413, 422):
                    line.refusals += 1
                else:
                    line.failures += 1
                is_lasting = line.failures >= _FAILURES_IN_A_ROW or line.refusals >= _REFUSALS_IN_A_ROW
                if is_lasting or status in (401, 402, 404):
                    raise _fatal(error) from None
                raise UnusableError(str(error).removesuffix(".")) from None
        line.failures, line.refusals = 0, line.refusals + 1 if reply.ending == "refused" else 0
        if line.refusals >= _REFUSALS_IN_A_ROW:
            raise FatalError(
                f"The model refused {_REFUSALS_IN_A_ROW} messages in a row, and more may put the account at "
                "risk. Use another model, or leave out --engine."
            )
        return reply


def _read(reply: str, read: Callable[[str], Value]) -> Value:
    if not reply:
        raise UnusableError("the answer was empty")
    return read(reply)


def _fatal(error: ServiceError) -> FatalError:
    return FatalError(str(error)[0].upper() + str(error)[1:])
