"""Remembers what a bot has lately said in each conversation, and wraps a bot's reply function."""

import inspect
import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

from tactful.bots.phrase_placement import REMEMBERED
from tactful.bots.reply_rewriter import ReplyRewriter
from tactful.bots.turns import is_grave
from tactful.errors import TactfulError
from tactful.rewriting.result import Rewrite

MOST_CONVERSATIONS = 100_000
_KEPT_OF_EACH_END = 200  # Characters. Stock phrases stand at the ends of a reply.
Bot = TypeVar("Bot", bound=Callable[..., Any])
_log = logging.getLogger("tactful")


class Conversations:
    """Safe across threads. The conversation that has been silent longest is forgotten first."""

    def __init__(self, rewriter: ReplyRewriter) -> None:
        self._rewriter = rewriter
        # The last replies, and whether anything grave has come up.
        self._said: OrderedDict[Hashable, tuple[tuple[str, ...], bool]] = OrderedDict()
        self._lock = threading.Lock()

    def rewrite(self, text: str, conversation: Hashable = None, prompt: str | None = None) -> Rewrite:
        if conversation in (None, ""):
            return self._rewriter.following(None, prompt)(text)
        with self._lock:
            history, was_grave = self._said.get(conversation, ((), False))
        result = self._rewriter.following(history, prompt, was_grave)(text)
        grave = was_grave or is_grave(prompt or "") or is_grave(text)
        said = result.rewrite
        if len(said) > 2 * _KEPT_OF_EACH_END:
            said = f"{said[:_KEPT_OF_EACH_END]} {said[-_KEPT_OF_EACH_END:]}"
        if said.strip():
            with self._lock:
                history, was_grave = self._said.pop(conversation, ((), False))
                self._said[conversation] = (*history, said)[-REMEMBERED:], grave or was_grave
                if len(self._said) > MOST_CONVERSATIONS:
                    self._said.popitem(last=False)
        return result


def wrapped(bot: Bot, rewriter: ReplyRewriter, group: str | None, prompt: str | None) -> Bot:
    if not callable(bot):
        raise TactfulError(f"Cannot wrap {type(bot).__name__}. Pass the function that returns the reply.")
    conversations, arguments_of = Conversations(rewriter), _binder(bot, group, prompt)

    def polished(reply: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if not isinstance(reply, str):
            return reply
        try:
            arguments = arguments_of(args, kwargs)
            said = [v for name, v in arguments.items() if isinstance(v, str) and name != group]
            asked = arguments.get(prompt) if prompt else said[0] if len(said) == 1 else None
            asked = asked if isinstance(asked, str) else None
            return conversations.rewrite(reply, arguments.get(group or ""), asked).rewrite
        except Exception as error:  # A plain reply is better than none.
            # The error's message could quote the reply, which does not belong in a log.
            _log.warning("A reply was sent as it was, since rewriting it raised %s.", type(error).__name__)
            return reply

    @wraps(bot)
    def reply(*args: Any, **kwargs: Any) -> Any:
        return polished(bot(*args, **kwargs), args, kwargs)

    @wraps(bot)
    async def reply_later(*args: Any, **kwargs: Any) -> Any:
        import asyncio

        return await asyncio.to_thread(polished, await bot(*args, **kwargs), args, kwargs)

    is_async = inspect.iscoroutinefunction(bot) or inspect.iscoroutinefunction(type(bot).__call__)
    return cast(Bot, reply_later if is_async else reply)


def _binder(
    bot: Callable[..., Any], *names: str | None
) -> Callable[[tuple[Any, ...], dict[str, Any]], dict[str, Any]]:
    """A function from a call's arguments to their values by name."""
    try:
        parameters = inspect.signature(bot).parameters
    except (TypeError, ValueError):
        parameters = inspect.Signature().parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    for name in names:
        if name is not None and name not in parameters and not takes_any:
            raise TactfulError(
                f"The bot's function has no argument named '{name}'. Name one of: {', '.join(parameters)}."
            )
    positional = [name for name, each in parameters.items() if each.kind <= each.POSITIONAL_OR_KEYWORD]
    return lambda args, kwargs: {**dict(zip(positional, args, strict=False)), **kwargs}
