"""The part of a row's work that may run in another process."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tactful.errors import FatalError, TactfulError
from tactful.text.message import checked_text

# What is to be written, the warnings, and the error that makes the row a bad one.
Done = tuple[Any, Sequence[str], str | None]


@dataclass(frozen=True, slots=True)
class MessageTask:
    """A job is the arguments of `process`, the message first. A row with no message has none."""

    process: Callable[..., Any]
    render: Callable[[Any], Any]
    with_warnings: bool
    single: bool

    def __call__(self, job: Sequence[str]) -> Done:
        if not job:
            return None, (), None
        try:
            result = self.process(checked_text(job[0]), *job[1:])
        except TactfulError as error:
            if self.single or isinstance(error, FatalError):
                raise
            return None, (), str(error)
        warnings = [warning.message for warning in result.warnings] if self.with_warnings else ()
        return self.render(result), warnings, None
