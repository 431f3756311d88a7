"""Finds the words in what a bot returns: a string, or any library's chat message, as a dict or an object."""

import copy
import dataclasses
import re
from collections.abc import Iterator, Mapping
from typing import Any

Place = tuple[str | int, ...]  # The keys, attributes and indices that lead to a string.
_FIELDS = ("reply", "response", "answer", "choices", "delta", "message", "content", "text", "output")
_BOT_ROLES = (None, "assistant", "model", "bot", "ai")
# Blocks and events that hold a call, a thought, someone else's turn, or the text so far over again.
_NOT_SAID = re.compile("tool|function|call|think|reason|human|system|audio|start|stop|done|completed")
_DEEPEST = 7


def texts_in(reply: Any, place: Place = ()) -> Iterator[tuple[Place, str]]:
    if isinstance(reply, str):
        yield from [(place, reply)] if reply else ()
    elif len(place) >= _DEEPEST or reply is None or _is_anothers(reply):
        return
    elif type(reply) in (list, tuple):
        # Of a whole conversation, only what follows the customer's last turn is new.
        first = max(
            (n + 1 for n, item in enumerate(reply) if _field(item, "role") not in _BOT_ROLES), default=0
        )
        is_pair = isinstance(reply, tuple) and not place  # Such as a reply and its session's id.
        for index in range(first, min(1, len(reply)) if is_pair else len(reply)):
            yield from texts_in(reply[index], (*place, index))
    else:
        found = (list(texts_in(_field(reply, name), (*place, name))) for name in _FIELDS)
        yield from next(filter(None, found), ())


def with_text(reply: Any, place: Place, text: str) -> Any:
    """A copy, of the same type. The bot may have kept the original."""
    if not place:
        return text
    key = place[0]
    if isinstance(key, int):
        return type(reply)([*reply[:key], with_text(reply[key], place[1:], text), *reply[key + 1 :]])
    value = with_text(_field(reply, key), place[1:], text)
    if hasattr(reply, "model_copy"):
        return reply.model_copy(update={key: value})
    if dataclasses.is_dataclass(reply) and not isinstance(reply, type):
        return dataclasses.replace(reply, **{key: value})
    if isinstance(reply, tuple):
        return reply._replace(**{key: value})  # type: ignore[attr-defined]
    changed = copy.copy(reply)
    changed.__setitem__(key, value) if isinstance(reply, Mapping) else setattr(changed, key, value)
    return changed


def customers_words(said: Any) -> str | None:
    """A string, or the last thing that the user says in a chat message or a list of them."""
    if isinstance(said, str):
        return said
    for message in reversed(said if isinstance(said, list | tuple) else [said]):
        if _field(message, "role") == "user" or _field(message, "type") == "human":
            return " ".join(text for _, text in texts_in(_field(message, "content"))) or None
    return None


def _is_anothers(message: Any) -> bool:
    kind = _field(message, "type")
    return _field(message, "role") not in _BOT_ROLES or (
        isinstance(kind, str) and bool(_NOT_SAID.search(kind))
    )


def _field(message: Any, name: str) -> Any:
    return message.get(name) if isinstance(message, Mapping) else getattr(message, name, None)
