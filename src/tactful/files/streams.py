"""Opens the place where an output goes."""

import gzip
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

from tactful._guards import is_stream, refuse_input
from tactful._storage import atomic_path, open_stream
from tactful.errors import TactfulError
from tactful.files.decoding import Saved, write_as_saved
from tactful.files.formats import is_gzip_name
from tactful.files.spool import scratch_file


@contextmanager
def saving(stream: BinaryIO, path: Path, like: Saved | None = None) -> Iterator[BinaryIO]:
    """The stream, packed if the name asks for that, or packed and encoded `like` the file it replaces."""
    with ExitStack() as stack:
        if like.is_packed if like else is_gzip_name(path):
            # With no time in it, the same content gives the same bytes.
            packing = gzip.GzipFile("", "wb", compresslevel=6, fileobj=stream, mtime=0)
            stream = cast(BinaryIO, stack.enter_context(packing))
        if not (like and like.encoding):
            yield stream
            return
        # The encoding may not be known until the last row has been read.
        text = stack.enter_context(scratch_file())
        yield cast(BinaryIO, text)
        text.seek(0)
        write_as_saved(text, stream, like, path)


@contextmanager
def open_output(path: Path | None, in_place: Saved | None = None) -> Iterator[BinaryIO]:
    """A file that appears only when it is whole, or standard output for None or `-`.

    It is no input of the run, unless `in_place` says how that input was saved.
    """
    if path is None or path == Path("-"):
        with _standard_output() as stream:
            yield stream
    elif is_stream(path):
        refuse_input(path)
        with open_stream(path) as file, saving(file, path) as stream:
            yield stream
    else:
        if not in_place:
            refuse_input(path)
        with atomic_path(path) as partial, partial.open("wb") as file, saving(file, path, in_place) as stream:
            yield stream
            # Some commands open their output before their inputs.
            if not in_place:
                refuse_input(path)


@contextmanager
def _standard_output() -> Iterator[BinaryIO]:
    output = sys.stdout
    if output is None:
        raise TactfulError("Standard output is closed. Name a file with -o.")
    try:
        output.flush()
        yield output.buffer
        output.buffer.flush()
    except BrokenPipeError:
        # Typer turns one with an error number into status 1, which is kept for findings.
        raise BrokenPipeError from None
    except OSError as error:
        # Python would try the unwritten bytes again at exit, and fail with another status.
        with suppress(OSError):
            output.close()
        raise TactfulError(f"Cannot write the output: {error.strerror}. Check the free space.") from error
