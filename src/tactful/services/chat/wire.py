"""One request and its answer, in OpenAI's Chat Completions form or Anthropic's Messages form."""

import re
from dataclasses import dataclass
from typing import Any

from tactful.services.chat.endpoints import Endpoint
from tactful.services.host import RefusedError

_THINKING_TOKENS = 4000
_THOUGHTS = re.compile(r"\A.*</think>|\A\s*<think>.*", re.DOTALL)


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
    is_whole: bool
    model: str = ""  # As the server names it.


@dataclass
class Dialect:
    """What a model turns out to need. Reasoning models refuse some fields, and think before they write."""

    limit_field: str = "max_tokens"
    refused: frozenset[str] = frozenset()
    thinks: bool = False

    def learn(self, said: str, body: dict[str, Any]) -> bool:
        """Adapt to a complaint about a field. False if there is nothing to change."""
        if "max_completion_tokens" in said and "max_tokens" in body:
            self.limit_field, self.thinks = "max_completion_tokens", True
            return True
        named = {name for name in ("temperature", "seed") if name in body and name in said}
        self.refused |= named
        return bool(named)


def exchange(endpoint: Endpoint, request: Request, dialect: Dialect) -> Reply:
    host = endpoint.host()
    if endpoint.api == "anthropic":
        path, headers = "/messages", {"anthropic-version": "2023-06-01"}
        headers |= {"x-api-key": host.key} if host.key else {}
    else:
        path, headers = "/chat/completions", {"Authorization": f"Bearer {host.key}"} if host.key else {}
    while True:
        had_room, body = dialect.thinks, _body(endpoint, request, dialect)
        try:
            answer = host.send(path, body, headers)
        except RefusedError as error:
            if error.status in (400, 422) and dialect.learn(error.said, body):
                continue
            raise
        try:
            text, is_whole = (
                _anthropic_reply(answer) if endpoint.api == "anthropic" else _openai_reply(answer)
            )
            text = _THOUGHTS.sub("", host.without_key(text)).strip()
        except (LookupError, TypeError, AttributeError):
            raise host.strange_answer() from None
        if text or is_whole or had_room:
            return Reply(text.encode(errors="replace").decode(), is_whole, str(answer.get("model", "")))
        dialect.thinks = True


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


def _openai_reply(answer: Any) -> tuple[str, bool]:
    choice = answer["choices"][0]
    content = choice["message"].get("content") or ""
    return _joined(content) if isinstance(content, list) else content, choice.get("finish_reason") != "length"


def _anthropic_reply(answer: Any) -> tuple[str, bool]:
    is_cut = answer.get("stop_reason") in ("max_tokens", "model_context_window_exceeded")
    return _joined(answer["content"]), not is_cut


def _joined(blocks: Any) -> str:
    return "".join(block["text"] for block in blocks if block["type"] == "text")
