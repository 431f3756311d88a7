"""Wraps a bot's reply function in one of the same kind: plain, async, or a generator of either sort."""

import inspect
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import aclosing
from functools import wraps
from typing import Any, TypeVar, cast

from tactful.bots.guard import Guard, Turn
from tactful.bots.shapes import customers_words
from tactful.errors import TactfulError

Bot = TypeVar("Bot", bound=Callable[..., Any])


def wrapped(bot: Bot, guard: Guard, group: str | None, prompt: str | None) -> Bot:
    if not callable(bot):
        raise TactfulError(f"Cannot wrap {type(bot).__name__}. Pass the function that returns the reply.")
    if not (guard.on_block is None or callable(guard.on_block)):
        raise TactfulError("on_block must be a function, from the verdict to what is sent.")
    positional = _positional_names(bot, group, prompt)

    def turn(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Turn:
        arguments = {**dict(zip(positional, args, strict=False)), **kwargs}
        return Turn(guard, arguments.get(group or ""), _prompt_in(arguments, group, prompt))

    def reply(*args: Any, **kwargs: Any) -> Any:
        return turn(args, kwargs).reply(bot(*args, **kwargs))

    async def reply_later(*args: Any, **kwargs: Any) -> Any:
        return await turn(args, kwargs).reply_later(await bot(*args, **kwargs))

    def stream(*args: Any, **kwargs: Any) -> Iterator[Any]:
        yield from reply(*args, **kwargs)

    async def stream_later(*args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        async with aclosing(reply(*args, **kwargs)) as chunks:
            async for chunk in chunks:
                yield chunk

    # Chat frameworks look at a function's kind to decide how to call it.
    kinds: dict[Callable[[Any], bool], Callable[..., Any]] = {
        inspect.iscoroutinefunction: reply_later,
        inspect.isasyncgenfunction: stream_later,
        inspect.isgeneratorfunction: stream,
    }
    chosen = next((each for test, each in kinds.items() if test(bot) or test(type(bot).__call__)), reply)
    if inspect.iscoroutinefunction(guard.on_block) and chosen in (reply, stream):
        raise TactfulError("Only an async bot can wait for an async on_block. Make both async, or neither.")
    return cast(Bot, wraps(bot)(chosen))


def _prompt_in(arguments: dict[str, Any], group: str | None, prompt: str | None) -> str | None:
    if prompt:
        return customers_words(arguments.get(prompt))
    given = [value for name, value in arguments.items() if name != group]
    strings = [value for value in given if isinstance(value, str)]
    chats = [said for value in given if not isinstance(value, str) and (said := customers_words(value))]
    # Beside a conversation, a string of one word is the name of a model or a session.
    if len(strings) == 1 and (not chats or " " in strings[0]):
        return strings[0]
    return chats[0] if len(chats) == 1 else None


def _positional_names(bot: Callable[..., Any], *needed: str | None) -> list[str]:
    try:
        parameters = inspect.signature(bot).parameters
    except (TypeError, ValueError):
        parameters = inspect.Signature().parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    for name in needed:
        if name is not None and name not in parameters and not takes_any:
            raise TactfulError(
                f"The bot's function has no argument named '{name}'. Name one of: {', '.join(parameters)}."
            )
    return [name for name, each in parameters.items() if each.kind <= each.POSITIONAL_OR_KEYWORD]
