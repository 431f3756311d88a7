"""A cache for work on short texts. An editor asks again at every key, and most of its text is as it was."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Work = TypeVar("Work", bound=Callable[..., Any])


def remembered(most: int, longest: int) -> Callable[[Work], Work]:
    """For a function of a text. Were long texts kept too, they could fill a server's memory."""

    def decorate(work: Work) -> Work:
        cached = lru_cache(most)(work)

        @wraps(work)
        def either(text: str, *others: Any) -> Any:
            return (cached if len(text) <= longest else work)(text, *others)

        return cast(Work, either)

    return decorate
