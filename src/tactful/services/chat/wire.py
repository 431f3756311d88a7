"""One request and its answer, in OpenAI's Chat Completions form or Anthropic's Messages form."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from tactful.services.chat.endpoints import Endpoint
from tactful.services.host import RefusedError

_THINKING_TOKENS = 4000
# The opening tag is often in the server's template, so thoughts arrive as plain text with only their end.
_THOUGHTS = re.compile(
    r"\A.*(?:</think(?:ing)?>|\[/THINK\]|<\|channel\|>final<\|message\|>)|\A\s*(?:<think(?:ing)?>|\[THINK\]).*",
    re.DOTALL,
)
_NO_ROOM = re.compile(r"is too large|maximum context length|context size", re.IGNORECASE)

Ending = Literal["whole", "cut", "refused"]
# OpenAI's `finish_reason`, with those that compatible servers add, and Anthropic's `stop_reason`.
_ENDINGS: dict[str, Ending] = {
    "length": "cut",
    "model_length": "cut",
    "abort": "cut",
    "error": "cut",
    "content_filter": "refused",
    "max_tokens": "cut",
    "model_context_window_exceeded": "cut",
    "pause_turn": "cut",
    "refusal": "refused",
}


@dataclass(frozen=True, slots=True)
class Request:
    system: str
    turns: tuple[str, ...]  # The user's and the model's by turns, the user's first and last.
    tokens: int
    temperature: float = 0.0
    seed: int = 0


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    ending: Ending
    model: str = ""  # As the server names it.


@dataclass
class Dialect:
    """What a model turns out to need. Reasoning models refuse some fields, and think before they write."""

    limit_field: str = "max_tokens"
    refused: frozenset[str] = frozenset()
    thinks: bool = False
    lacks_room: bool = False  # Its context is too small for the room that thinking gets.

    def learn(self, said: str, body: dict[str, Any]) -> bool:
        """Adapt to a complaint about a field. False if there is nothing to change."""
        if "max_completion_tokens" in said and "max_tokens" in body:
            self.limit_field, self.thinks = "max_completion_tokens", True
            return True
        named = {name for name in ("temperature", "seed") if name in body and name in said}
        self.refused |= named
        return bool(named)


def exchange(endpoint: Endpoint, request: Request, dialect: Dialect, may_grow: bool = True) -> Reply:
    """A reply that is cut is asked for once more with room to think, unless `may_grow` is off."""
    is_bounded = True
    while True:
        had_room, body = dialect.thinks, _body(endpoint, request, dialect)
        if not is_bounded or (had_room and dialect.lacks_room):
            del body[dialect.limit_field]  # The server then allows whatever its context has left.
        try:
            reply = _send(endpoint, body)
        except RefusedError as error:
            if error.status not in (400, 422):
                raise
            if not _NO_ROOM.search(error.said):
                if not dialect.learn(error.said, body):
                    raise
            elif endpoint.api == "openai" and dialect.limit_field in body:
                is_bounded, dialect.lacks_room = False, True
            else:
                raise
            continue
        if reply.ending != "cut" or had_room or not (is_bounded and may_grow):
            return reply
        dialect.thinks = True


def _send(endpoint: Endpoint, body: dict[str, Any]) -> Reply:
    host = endpoint.host()
    if endpoint.api == "anthropic":
        path, headers = "/messages", {"anthropic-version": "2023-06-01"}
        headers |= {"x-api-key": host.key} if host.key else {}
    else:
        path, headers = "/chat/completions", {"Authorization": f"Bearer {host.key}"} if host.key else {}
    answer = host.send(path, body, headers)
    try:
        text, ending = _anthropic_reply(answer) if endpoint.api == "anthropic" else _openai_reply(answer)
        text = _THOUGHTS.sub("", host.without_key(text)).strip()
    except (LookupError, TypeError, AttributeError):
        raise host.strange_answer() from None
    return Reply(text.encode(errors="replace").decode(), ending, str(answer.get("model", "")))


def _body(endpoint: Endpoint, request: Request, dialect: Dialect) -> dict[str, Any]:
    messages = [
        {"role": "assistant" if number % 2 else "user", "content": turn.encode(errors="replace").decode()}
        for number, turn in enumerate(request.turns)
    ]
    body = {
        "model": endpoint.model,
        dialect.limit_field: request.tokens + _THINKING_TOKENS * dialect.thinks,
        "temperature": request.temperature,
    }
    if endpoint.api == "anthropic":
        body |= {"system": request.system, "messages": messages}
    else:
        body["messages"] = [{"role": "system", "content": request.system}, *messages]
        body |= {"seed": request.seed % 2**31} if request.temperature else {}
    return {name: value for name, value in body.items() if name not in dialect.refused}


def _openai_reply(answer: Any) -> tuple[str, Ending]:
    choice = answer["choices"][0]
    message = choice.get("message") or {}  # Azure's filter may leave none.
    content = message.get("content") or ""
    ending = "refused" if message.get("refusal") else _ENDINGS.get(choice.get("finish_reason"), "whole")
    return _joined(content) if isinstance(content, list) else content, ending


def _anthropic_reply(answer: Any) -> tuple[str, Ending]:
    return _joined(answer["content"]), _ENDINGS.get(answer.get("stop_reason"), "whole")


def _joined(blocks: Any) -> str:
    return "".join(block["text"] for block in blocks if block["type"] == "text")
