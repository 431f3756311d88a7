"""Apertium, the rule-based translator.

The stages of a language pair are run here, with no shell, and not through the `apertium` script. That
script either starts afresh for each message, which is slow, or lets one message change the next.
"""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tactful.channels.translators._translator import Direction
from tactful.errors import TactfulError

EXAMPLE = "apertium:spa"
_TIMEOUT_SECONDS = 300
# In Apertium's stream format a backslash escapes, and square brackets hold what passes through untouched.
_RESERVED = re.compile(r"[\[\]\\^$/@<>{}]")
_BLANKS = re.compile(r"[ \t\r\n~]{2,}|[\t\r\n~]")
_MARKUP = re.compile(r"\\(.)|\.?\[\]|[\[\]]", re.DOTALL)
_UNSENDABLE = re.compile("[\0\uffff]")  # These end a message and the stream.
_SENTENCE_END = ".[]"
_PLACEHOLDERS = {"$1": ["-n"], "$2": []}  # The generator's -n leaves unknown words unmarked.


@dataclass(frozen=True)
class Apertium:
    outward: Path
    homeward: Path
    version: str
    batch_size: int = 200

    @property
    def description(self) -> str:
        return f"{self.version}, {self.outward.stem} and {self.homeward.stem}"

    @property
    def identity(self) -> str:
        # The date changes when the language pair is upgraded.
        return f"{self.description} {self.outward} {self.outward.stat().st_mtime_ns}"

    def translate(self, texts: Sequence[str], direction: Direction) -> list[str]:
        streams = [_to_stream(text) for text in texts]
        for stage in _stages(self.outward if direction == "out" else self.homeward):
            if Path(stage[0]).name == "apertium-tagger":
                # Alone among the stages, it carries state past the end of a message.
                streams = [tagged for stream in streams for tagged in _pass_through(stage, [stream])]
            else:
                streams = _pass_through(stage, streams)
        return [_MARKUP.sub(lambda found: found[1] or "", stream) for stream in streams]


def open_service(settings: str) -> Apertium:
    program = shutil.which("apertium")
    if program is None:
        raise TactfulError(
            "Apertium is not installed. On Debian or Ubuntu, run: sudo apt install apertium apertium-eng-spa"
        )
    data = Path(os.environ.get("APERTIUM_DATADIR") or Path(program).resolve().parents[1] / "share/apertium")
    modes = {mode.stem: mode for mode in sorted((data / "modes").glob("*.mode"))}
    for english in ("eng", "en"):
        outward, homeward = modes.get(f"{english}-{settings}"), modes.get(f"{settings}-{english}")
        if outward and homeward:
            return Apertium(outward, homeward, _run([program, "-V"]).strip())
    raise TactfulError(
        f"Apertium cannot translate from English to '{settings}' and back: {data} has "
        f"{', '.join(modes) or 'no language pairs'}. Install the pair (apertium-eng-spa for apertium:spa), "
        "or set APERTIUM_DATADIR to the folder that holds it."
    )


def _stages(mode: Path) -> list[list[str]]:
    """The pair's pipeline. With -z, each stage takes a NUL for the end of a message."""
    stages: list[list[str]] = [[]]
    for word in shlex.split(_run(["apertium-wblank-mode", "-z", str(mode)])):
        if word == "|":
            stages.append([])
        else:
            stages[-1] += _PLACEHOLDERS.get(word, [word])
    return [stage for stage in stages if stage]


def _to_stream(text: str) -> str:
    escaped = _RESERVED.sub(r"\\\g<0>", _UNSENDABLE.sub(" ", text))
    return _BLANKS.sub(r"[\g<0>]", escaped) + _SENTENCE_END


def _pass_through(stage: list[str], streams: list[str]) -> list[str]:
    return _run(stage, "".join(f"{stream}\0" for stream in streams)).rstrip("\0").split("\0")


def _run(command: list[str], stream: str = "") -> str:
    try:
        done = subprocess.run(
            command, input=stream.encode(), capture_output=True, timeout=_TIMEOUT_SECONDS, check=False
        )
    except OSError as error:
        raise TactfulError(
            f"Cannot run Apertium's {command[0]}: {error.strerror}. Install or upgrade Apertium."
        ) from error
    except subprocess.TimeoutExpired as error:
        raise TactfulError(f"Apertium's {command[0]} took over {_TIMEOUT_SECONDS} s. Try again.") from error
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())[:200]
        raise TactfulError(f"Apertium's {command[0]} failed: {said!r}. Check the language pair's files.")
    return done.stdout.decode(errors="replace")
