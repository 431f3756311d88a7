"""Apertium, the rule-based translator, run as a local program."""

import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Apertium:
    outward: str
    homeward: str
    version: str
    batch_size: int = 200

    @property
    def description(self) -> str:
        return f"{self.version}, {self.outward} and {self.homeward}"

    @property
    def identity(self) -> str:
        return self.description

    def translate(self, texts: Sequence[str], direction: Direction) -> list[str]:
        # With -z, every stage finishes a message at its NUL. -u leaves unknown words unmarked.
        pair = self.outward if direction == "out" else self.homeward
        output = _run(["-z", "-u", "-f", "none", pair], "".join(f"{_to_stream(text)}\0" for text in texts))
        return [_MARKUP.sub(lambda found: found[1] or "", part) for part in output.rstrip("\0").split("\0")]


def open_service(settings: str) -> Apertium:
    installed = _run(["-l"]).split()
    for english in ("eng", "en"):
        outward, homeward = f"{english}-{settings}", f"{settings}-{english}"
        if outward in installed and homeward in installed:
            return Apertium(outward, homeward, _run(["-V"]).strip())
    raise TactfulError(
        f"Apertium cannot translate from English to '{settings}' and back. It has: {', '.join(installed)}. "
        "Install the pair, such as Debian's apertium-eng-spa for apertium:spa."
    )


def _to_stream(text: str) -> str:
    escaped = _RESERVED.sub(r"\\\g<0>", _UNSENDABLE.sub(" ", text))
    return _BLANKS.sub(r"[\g<0>]", escaped) + _SENTENCE_END


def _run(arguments: list[str], stream: str = "") -> str:
    try:
        done = subprocess.run(
            ["apertium", *arguments],
            input=stream.encode(),
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
            check=False,
        )
    except OSError as error:
        raise TactfulError(
            f"Cannot run Apertium: {error.strerror}. On Debian or Ubuntu, install it with: "
            "sudo apt install apertium apertium-eng-spa"
        ) from error
    except subprocess.TimeoutExpired as error:
        raise TactfulError(f"Apertium did not finish within {_TIMEOUT_SECONDS} s. Try again.") from error
    if done.returncode:
        said = " ".join((done.stderr or done.stdout).decode(errors="replace").split())[:200]
        raise TactfulError(
            f"Apertium failed with status {done.returncode}: {said!r}. Check its installation."
        )
    return done.stdout.decode(errors="replace")
