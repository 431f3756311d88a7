"""The readers, channels and domains that a request may name. A name is looked up here, and never opened."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from tactful.bots.domain import Domain
from tactful.bots.domain_files import load_domain
from tactful.channels.channel import Channel
from tactful.channels.channel_files import load_channel, preset_names
from tactful.errors import TactfulError
from tactful.measure.reader_files import load_reader, reader_names
from tactful.measure.readers import Reader

Kept = TypeVar("Kept")


class Shelf(Generic[Kept]):
    def __init__(
        self, kind: str, load: Callable[[Any], Kept], shipped: Sequence[str], files: Sequence[Path]
    ) -> None:
        self._kind, self._load = kind, load
        self.named = {name: load(name) for name in shipped}
        for file in files:
            if file.stem in self.named:
                raise TactfulError(f"There is already a {kind} named {file.stem!r}. Rename {file}.")
            self.named[file.stem] = load(file)

    def get(self, given: str | Mapping[str, Any] | None) -> Kept | None:
        if not isinstance(given, str):
            return None if given is None else self._inline(given)
        if given not in self.named:
            choices = f"Choose from: {', '.join(self.named)}. Or send" if self.named else "Send"
            raise TactfulError(
                f"The server has no {self._kind} named {given[:60]!r}. {choices} the JSON of a {self._kind} "
                f"file in place of the name, or start the server with --{self._kind} FILE."
            )
        return self.named[given]

    def _inline(self, document: Mapping[str, Any]) -> Kept:
        kept = self._load(document)
        try:
            json.dumps(document, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise TactfulError(
                f"The {self._kind} holds a lone surrogate, such as half an emoji. Take it out."
            ) from None
        return kept


@dataclass(frozen=True)
class Shelves:
    readers: Shelf[Reader]
    channels: Shelf[Channel]
    domains: Shelf[Domain]

    @classmethod
    def load(
        cls, readers: Sequence[Path] = (), channels: Sequence[Path] = (), domains: Sequence[Path] = ()
    ) -> "Shelves":
        """The shipped ones, and the operator's files, each under its name without the suffix."""
        return cls(
            Shelf("reader", load_reader, reader_names(), readers),
            Shelf("channel", load_channel, preset_names(), channels),
            Shelf("domain", load_domain, (), domains),
        )
