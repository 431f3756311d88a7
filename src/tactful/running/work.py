"""What a long run does, and how it was asked to do it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

Item = TypeVar("Item")
Report = Callable[[str], None]


@dataclass(frozen=True)
class Work(Generic[Item]):
    """`function(job_of(item))` for each item. Jobs and results are made of what JSON can hold.

    A resumed run gets its results back from JSON, so a tuple returns as a list.
    """

    function: Callable[[Any], Any]
    job_of: Callable[[Item], Any]
    # It can be pickled, and keeps no state or connection, so it may run in other processes and on Ray.
    portable: bool = False
    threads: int | None = None  # Where it is given, portable work too runs on threads by default.
    # For work that remembers: a job's result may depend on earlier jobs of the same conversation.
    conversation_of: Callable[[Any], str] | None = None


class RunOptions(Protocol):
    @property
    def resume(self) -> bool: ...
    @property
    def workers(self) -> int | None: ...
    @property
    def runner(self) -> str: ...
    @property
    def ray_address(self) -> str | None: ...
    @property
    def settings(self) -> Mapping[str, Any]:
        """All else that the results depend on, which a resumed run must share with the stopped one."""
