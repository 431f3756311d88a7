"""Runs a function over a user's messages: a list, a generator, or a column with gaps in it."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeVar, cast

from tactful._notebook import table_of
from tactful.errors import TactfulError
from tactful.measure.notices import Notice
from tactful.running.threads import map_in_order

Result = TypeVar("Result")

MISSING = Notice("missing", "There is no message here: the value is missing.")
_SHOWN = 10
_COLUMNS_NAMED = 12


class Batch(Generic[Result]):
    """An iterator of results, which remembers the column that they came from."""

    def __init__(
        self, function: Callable[[str], Result], texts: Iterable[Any], workers: int | None = None
    ) -> None:
        self._function = function
        self._library = next((name for name in ("pandas", "polars") if _is_column(texts, name)), None)
        self._index: Any = getattr(texts, "index", None) if self._library == "pandas" else None
        self._given = 0  # How many results have been handed out.
        self._results = map_in_order(partial(_run, function), enumerate(_messages(texts)), workers)
        self._ahead: deque[Result] = deque()
        self._failure: Exception | None = None  # Met while looking ahead, and raised when its turn comes.

    def __iter__(self) -> Iterator[Result]:
        return self

    def __next__(self) -> Result:
        if self._failure and not self._ahead:
            failure, self._failure = self._failure, None
            raise failure
        result = self._ahead.popleft() if self._ahead else next(self._results)
        self._given += 1
        return result

    def close(self) -> None:
        self._ahead.clear()
        self._failure = None
        self._results.close()

    def __repr__(self) -> str:
        return "<iterator of results: loop over it, or pass it to list or tactful.to_frame>"

    def _repr_html_(self) -> str:
        """The next few results. They are kept, so looking at a batch uses none of it up."""
        try:
            self._ahead += islice(self._results, _SHOWN + 1 - len(self._ahead))
        except Exception as error:
            self._failure = error
        shown = list(self._ahead)[:_SHOWN]
        if self._failure:
            return table_of(shown, f"The next result fails. {self._failure}")
        if len(self._ahead) > _SHOWN:
            return table_of(shown, f"The next {_SHOWN} results. tactful.to_frame gives them all.")
        return table_of(shown, "" if shown else "No results are left.")


def _messages(texts: Any) -> Iterable[Any]:
    """Refuses what would quietly give its letters, its keys or its column names."""
    kind = type(texts)
    if isinstance(texts, str):
        raise TactfulError(
            "That is one message, not several. Put it in a list, or use the function without _many."
        )
    if hasattr(kind, "columns") or hasattr(kind, "column_names"):
        columns = texts.collect_schema() if hasattr(kind, "collect_schema") else None
        names = columns or (texts.column_names if hasattr(kind, "column_names") else texts.columns)
        raise TactfulError(
            "That is a whole table. Pass the column that holds the messages, as in table['text']. "
            f"Its columns are: {', '.join(map(str, islice(names, _COLUMNS_NAMED)))}."
        )
    if isinstance(texts, Mapping):
        raise TactfulError("That is a mapping, whose keys would be read as messages. Pass its .values().")
    if getattr(texts, "ndim", 1) == 1 and not isinstance(texts, bytes | bytearray):
        try:
            return cast(Iterator[Any], iter(texts))
        except TypeError:
            pass
    raise TactfulError(f"Cannot read messages from this {kind.__name__}. Pass a list or a column of strings.")


def _is_column(texts: object, library: str) -> bool:
    return isinstance(texts, getattr(sys.modules.get(library), "Series", ()))


def _run(function: Callable[[str], Any], numbered: tuple[int, Any]) -> Any:
    position, value = numbered
    if hasattr(value, "as_py"):  # PyArrow wraps each value.
        value = value.as_py()
    if _is_missing(value):
        return replace(function(""), warnings=(MISSING,))
    try:
        # NumPy's strings are a subclass, which would show in every result.
        return function(str.__str__(value) if isinstance(value, str) else value)
    except TactfulError as error:
        raise type(error)(f"At position {position}: {error}") from error


def _is_missing(value: Any) -> bool:
    if value is None or type(value).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return True
    return hasattr(value, "is_integer") and bool(value != value)
