"""One message to someone, such as an e-mail or a bot's reply."""

from collections.abc import Iterator

from tactful.checking.formats import Format
from tactful.checking.passages import Passage


def _read(text: str, name: str) -> Iterator[Passage]:
    yield Passage(text, range(len(text) + 1), "reply")


FORMAT = Format("message", (), _read)
