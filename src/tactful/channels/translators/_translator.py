"""What all translators share: limits, batches and the cache."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from tactful.errors import TactfulError
from tactful.services.cache import open_cache

Direction = Literal["out", "back"]  # From English, and to English.
MAX_CHARACTERS = 5_000
# Leaves room for the longer text that comes back, within every hosted service's limit on a request.
BATCH_CHARACTERS = 10_000


class Service(Protocol):
    """One way of translating between English and one other language."""

    @property
    def description(self) -> str:
        """Plain words for people, with no key or address: it is saved in channel files."""

    @property
    def identity(self) -> str:
        """Differs whenever the translations may differ. It keys the cache."""

    @property
    def batch_size(self) -> int: ...

    def translate(self, texts: Sequence[str], direction: Direction) -> list[str]: ...


@dataclass(frozen=True)
class Translator:
    service: Service

    @property
    def description(self) -> str:
        return self.service.description

    def round_trip(self, texts: Sequence[str], progress: Callable[[float], None] | None = None) -> list[str]:
        """Each text, translated out of English and back. `progress` is told the share that is done."""
        for number, text in enumerate(texts, 1):
            if len(text) > MAX_CHARACTERS:
                raise TactfulError(
                    f"Message {number} has {len(text):,} characters, and a translator takes at most "
                    f"{MAX_CHARACTERS:,}. Split it."
                )
        report = progress or (lambda share: None)
        # Half of a surrogate pair, which JSON input can hold, cannot be sent or stored.
        sendable = [text.encode(errors="replace").decode() for text in texts]
        foreign = self._translate(sendable, "out", lambda share: report(share / 2))
        return self._translate(foreign, "back", lambda share: report(0.5 + share / 2))

    def _translate(
        self, texts: list[str], direction: Direction, report: Callable[[float], None]
    ) -> list[str]:
        wanted = [text for text in dict.fromkeys(texts) if text.strip()]
        with open_cache("translations", f"{self.service.identity} {direction}") as cache:
            done = cache.find(wanted)
            for batch in _batches([text for text in wanted if text not in done], self.service.batch_size):
                translations = self.service.translate(batch, direction)
                if len(translations) != len(batch):
                    raise TactfulError(
                        f"{self.description} returned {len(translations)} translations for "
                        f"{len(batch)} messages. Try again, or use another translator."
                    )
                fresh = dict(zip(batch, translations, strict=True))
                cache.store(fresh)
                done |= fresh
                report(len(done) / len(wanted))
        report(1.0)
        return [done.get(text, text) for text in texts]


def _batches(texts: Iterable[str], size: int) -> Iterator[list[str]]:
    batch: list[str] = []
    for text in texts:
        if batch and (len(batch) == size or sum(map(len, batch)) + len(text) > BATCH_CHARACTERS):
            yield batch
            batch = []
        batch.append(text)
    if batch:
        yield batch
