"""A LibreTranslate server that the user names.

It counts each request over its limit toward a ban, and sends no Retry-After. But its refusal states the
limit, as in "Slowdown: 20 per 1 minute", so the whole period is waited out and later requests are spaced.
"""

import re
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tactful.channels.translators._hosted import Host, language_and_address
from tactful.channels.translators._translator import Direction
from tactful.errors import FatalError, TactfulError
from tactful.services.host import RefusedError, read_variable

EXAMPLE = "libretranslate:es@http://127.0.0.1:5000"
_KEY_VARIABLE = "LIBRETRANSLATE_API_KEY"
_LIMIT = re.compile(r"([1-9]\d{0,8}) per (\d{0,6}) ?(second|minute|hour|day|month|year)")
_SECONDS = {"second": 1, "minute": 60, "hour": 3600}
_LONGEST_WAIT = 120
_MOST_REFUSALS = 2


@dataclass
class _Pace:
    """What the threads of a process share about one server."""

    turn: threading.Lock = field(default_factory=threading.Lock)
    seconds_per_text: float = 0.0
    next_at: float = 0.0
    refusals: int = 0
    stopped_by: str = ""

    def wait(self, texts: int) -> None:
        if (left := self.next_at - time.time()) > 0:
            if self.stopped_by:
                raise FatalError(self.stopped_by)
            time.sleep(left)
        self.next_at, self.stopped_by = time.time() + self.seconds_per_text * texts, ""

    def slow_down(self, refusal: RefusedError) -> None:
        count, periods, unit = (
            found.groups() if (found := _LIMIT.search(refusal.said)) else ("", "", "minute")
        )
        period = int(periods or 1) * _SECONDS.get(unit, 86_400)
        self.refusals += 1
        self.next_at = time.time() + min(period, 3600) + 1
        if count and period <= _LONGEST_WAIT:
            self.seconds_per_text = 1.1 * period / int(count)
        if self.refusals >= _MOST_REFUSALS or period > _LONGEST_WAIT:
            self.stopped_by = f"{refusal} Tactful stopped, because asking again now could get you banned."


_paces: dict[str, _Pace] = {}


@dataclass(frozen=True)
class LibreTranslate:
    host: Host
    language: str
    batch_size: int = 20

    @property
    def description(self) -> str:
        return f"LibreTranslate, English to {self.language} and back"

    @property
    def identity(self) -> str:
        return f"{self.description} {self.host.address}"

    def translate(self, texts: Sequence[str], direction: Direction) -> list[str]:
        source, target = ("en", self.language) if direction == "out" else (self.language, "en")
        body = {"q": list(texts), "source": source, "target": target, "format": "text"}
        if self.host.key:
            body["api_key"] = self.host.key
        try:
            return self._post(body, len(texts))
        except RefusedError as error:
            # Each server sets its own limits on a batch.
            if "exceeds text limit" not in str(error):
                raise
            if len(texts) == 1:
                raise TactfulError(
                    f"A message of {len(texts[0]):,} characters is too long for LibreTranslate at "
                    f"{self.host.address}. Split it, or raise the server's limit."
                ) from None
        half = len(texts) // 2
        return self.translate(texts[:half], direction) + self.translate(texts[half:], direction)

    def _post(self, body: Mapping[str, object], texts: int) -> list[str]:
        pace = _paces.setdefault(self.host.address, _Pace())
        with pace.turn:
            while True:
                pace.wait(texts)
                try:
                    return self.host.post("/translate", body, lambda answer: answer["translatedText"])
                except RefusedError as error:
                    if "limits violations" in error.said:
                        raise FatalError(
                            f"LibreTranslate at {self.host.address} has banned this machine for too many "
                            "requests. Wait some hours, or ask whoever runs it."
                        ) from None
                    if error.status == 403 or "API key" in error.said:
                        raise FatalError(str(error)) from None
                    if error.status != 429:
                        raise
                    pace.slow_down(error)


def open_service(settings: str) -> LibreTranslate:
    language, address = language_and_address(settings, EXAMPLE)
    if not address:
        raise TactfulError(f"LibreTranslate needs the address of a server, as in {EXAMPLE}")
    host = Host(
        "LibreTranslate", address, _KEY_VARIABLE, read_variable(_KEY_VARIABLE), waits_out_limits=False
    )
    return LibreTranslate(host, language)
