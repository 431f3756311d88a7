"""Keeps each row's result beside the output until that is whole, so that a stopped run can go on.

A resumed run reads the input again and writes the output anew, taking results from here while they last.
That works for every format, and gives the same bytes as an unbroken run.
"""

import json
import os
import sys
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tactful._storage import WriteError, check_parent, clear_partials, hidden_beside
from tactful.errors import TactfulError

_HEADER = {"kind": "journal", "format": 1}
_START_AGAIN = "Leave out --resume to start again."


class Journal:
    """`settings` is all that the results depend on, each under the name that an error would call it by."""

    def __init__(self, output: Path, settings: Mapping[str, Any]) -> None:
        check_parent(output)
        self.path, self._output = hidden_beside(output, "resume"), output
        self._header = _HEADER | {"settings": json.loads(json.dumps(settings, default=str))}
        self.rows = self._size = 0
        try:
            self._file = os.fdopen(self._locked(), "r+b")
        except OSError as error:
            raise WriteError.of(output, error) from error
        self.has_earlier_run = os.fstat(self._file.fileno()).st_size > 0
        self.is_written = False
        clear_partials(output)

    def earlier(self) -> Iterator[tuple[int, Any]]:
        """The stopped run's results, with a checksum of each job. A line that was cut short ends them."""
        header = self._next_line()
        if header is None:
            return
        if not isinstance(header, dict) or header | {"settings": 0} != _HEADER | {"settings": 0}:
            raise TactfulError(
                f"Cannot resume: {self.path} is from another version of Tactful. {_START_AGAIN}"
            )
        old, new = header.get("settings", {}), self._header["settings"]
        assert isinstance(new, dict)
        if changed := [name for name in new | old if old.get(name) != new.get(name)]:
            raise self.changed(changed[0])
        self._size = self._file.tell()
        while isinstance(entry := self._next_line(), list) and len(entry) == 2:
            self._size, self.rows = self._file.tell(), self.rows + 1
            yield entry[0], entry[1]

    def changed(self, what: str) -> TactfulError:
        return TactfulError(
            f"Cannot resume {self._output}: {what} has changed since the run that was stopped. {_START_AGAIN}"
        )

    def add(self, job: Any, result: Any) -> None:
        line = json.dumps([checksum(job), result], separators=(",", ":")) + "\n"
        try:
            # What an earlier run left is kept until this one has something to put in its place.
            if not self.is_written:
                self._file.seek(self._size)
                self._file.truncate()
                self.is_written = True
                line = line if self._size else f"{json.dumps(self._header)}\n{line}"
            self._file.write(line.encode())
            self._file.flush()
        except OSError as error:
            raise WriteError.of(self._output, error) from error
        self.rows += 1

    def close(self, keep: bool) -> None:
        if not keep:
            with suppress(OSError):
                # Elsewhere it goes while it is still locked, so that no new run can have taken it.
                if sys.platform == "win32":
                    self._file.close()
                self.path.unlink()
        with suppress(OSError):
            self._file.close()

    def _next_line(self) -> Any:
        line = self._file.readline()
        with suppress(ValueError, RecursionError):
            return json.loads(line) if line.endswith(b"\n") else None
        return None

    def _locked(self) -> int:
        # Only the owner may read it, since it quotes the messages.
        flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0)
        descriptor = os.open(self.path, flags, 0o600)
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                os.close(descriptor)
                raise TactfulError(
                    f"Another run is writing {self._output}. Wait for it, or give -o another name."
                ) from None
            except OSError:
                pass  # Some network drives have no locks.
        return descriptor


def checksum(job: Any) -> int:
    """A pipe cannot be checked beforehand, so each row is checked as it comes."""
    return zlib.crc32(json.dumps(job).encode())
