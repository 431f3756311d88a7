"""One reply on its way out: it is mended, then judged, and if it is blocked a hook says what is sent."""

import inspect
import logging
from collections.abc import AsyncIterator, Callable, Generator, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from tactful.bots.conversations import Conversations
from tactful.bots.domain import Place
from tactful.bots.shapes import texts_in, with_text
from tactful.bots.streams import Sentences

WITHHELD = "I'm sorry, I can't help with that here."
_log = logging.getLogger("tactful")


class _Call(NamedTuple):
    """Work that waits. The steps below ask for it, so that they serve a plain and an async bot alike."""

    function: Callable[[], Any]
    is_hook: bool = False


_Steps = Generator[_Call, Any, Any]


@dataclass(frozen=True)
class Guard:
    conversations: Conversations
    blocked: Callable[
        [str, str | None], object | None
    ]  # The verdict on a reply and its prompt, if it blocks.
    on_block: Callable[[Any], Any] | None


class Turn:
    def __init__(self, guard: Guard, conversation: Hashable, prompt: str | None) -> None:
        self._guard, self._conversation, self._prompt = guard, conversation, prompt
        self._sent, self._is_stopped = "", False

    def reply(self, reply: Any) -> Any:
        if isinstance(reply, AsyncIterator):
            return self._stream_later(reply)
        return self._stream(reply) if isinstance(reply, Iterator) else _run(self._whole(reply))

    async def reply_later(self, reply: Any) -> Any:
        is_stream = isinstance(reply, AsyncIterator | Iterator)
        return self.reply(reply) if is_stream else await _run_later(self._whole(reply))

    def _stream(self, chunks: Iterator[Any]) -> Iterator[Any]:
        sentences = Sentences()
        try:
            for chunk in chunks:
                if (ready := sentences.add(chunk)) is not None:
                    yield from _run(self._part(sentences, ready))
                if self._is_stopped:
                    return
            yield from _run(self._part(sentences, sentences.rest, is_last=True))
        finally:
            self._remember()
            getattr(chunks, "close", bool)()

    async def _stream_later(self, chunks: AsyncIterator[Any]) -> AsyncIterator[Any]:
        sentences = Sentences()
        try:
            async for chunk in chunks:
                if (ready := sentences.add(chunk)) is not None:
                    for each in await _run_later(self._part(sentences, ready)):
                        yield each
                if self._is_stopped:
                    return
            for each in await _run_later(self._part(sentences, sentences.rest, is_last=True)):
                yield each
        finally:
            self._remember()
            if inspect.isawaitable(closing := getattr(chunks, "aclose", getattr(chunks, "close", bool))()):
                await closing

    def _whole(self, reply: Any) -> _Steps:
        texts = list(texts_in(reply))
        for number, (place, text) in enumerate(texts, 1):
            said = yield from self._said(text, ("end",) if number == len(texts) else ())
            if not isinstance(said, str):
                return said
            try:
                reply = reply if said == text else with_text(reply, place, said)
            except (AttributeError, TypeError, ValueError) as error:  # It cannot be changed.
                if self._is_stopped:
                    return said
                _log_failure("changing", error)
        yield _Call(self._remember)
        return reply

    def _part(self, sentences: Sentences, text: str, is_last: bool = False) -> _Steps:
        said = (yield from self._said(text, ())) if text.strip() else text
        return sentences.release(said if isinstance(said, str) else "", is_last or self._is_stopped)

    def _said(self, text: str, places: tuple[Place, ...]) -> _Steps:
        said, verdict = yield _Call(
            partial(self._reviewed, text, places if self._sent else ("start", *places))
        )
        if verdict is not None:
            hook, mended = self._guard.on_block, said
            said = (yield _Call(partial(hook, verdict), is_hook=True)) if hook else WITHHELD
            self._is_stopped = said != mended
        self._sent += said if isinstance(said, str) else ""
        return said

    def _reviewed(self, text: str, places: tuple[Place, ...]) -> tuple[str, object | None]:
        # A plain reply is better than none, and one that cannot be mended must still be judged.
        try:
            rewriter = self._guard.conversations.rewriter(self._conversation, self._prompt)
            text = replace(rewriter, places=places)(text).rewrite
        except Exception as error:
            _log_failure("rewriting", error)
        try:
            return text, self._guard.blocked(text, self._prompt)
        except Exception as error:
            _log_failure("checking", error)
            return text, None

    def _remember(self) -> None:
        try:
            self._guard.conversations.remember(self._sent, self._conversation, self._prompt)
        except Exception as error:
            _log_failure("remembering", error)


def _log_failure(doing: str, error: Exception) -> None:
    # The error's message could quote the reply, which does not belong in a log.
    _log.warning("A reply was sent without %s it, since that raised %s.", doing, type(error).__name__)


def _run(steps: _Steps) -> Any:
    result = None
    while isinstance(step := _next(steps, result), _Call):
        result = step.function()
    return step


async def _run_later(steps: _Steps) -> Any:
    import asyncio

    result = None
    while isinstance(step := _next(steps, result), _Call):
        result = step.function() if step.is_hook else await asyncio.to_thread(step.function)
        result = await result if inspect.isawaitable(result) else result
    return step


def _next(steps: _Steps, result: Any) -> Any:
    try:
        return steps.send(result)
    except StopIteration as done:
        return done.value
