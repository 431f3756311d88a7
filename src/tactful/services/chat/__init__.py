"""Chat models behind an OpenAI-compatible endpoint or Anthropic's API. httpx is imported only to use one."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tactful.services.chat.client import ChatModel

EXAMPLES = "ollama:MODEL, openai:MODEL, openai:MODEL@http://127.0.0.1:8080/v1 or anthropic:MODEL"


def is_chat_spec(engine: object) -> bool:
    return isinstance(engine, str) and bool(
        re.match(r"\s*(?:openai|anthropic|ollama):", engine, re.IGNORECASE)
    )


def open_chat_model(spec: str) -> "ChatModel":
    """The model that `spec` names. One short request shows a wrong address, key or name at once."""
    from tactful.services.chat.client import ChatModel
    from tactful.services.chat.endpoints import parse_endpoint

    return ChatModel.open(parse_endpoint(spec))
