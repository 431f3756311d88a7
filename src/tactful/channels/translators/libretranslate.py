"""A LibreTranslate server that the user names."""

from collections.abc import Sequence
from dataclasses import dataclass

from tactful.channels.translators._hosted import Host, language_and_address
from tactful.channels.translators._translator import Direction
from tactful.errors import TactfulError
from tactful.services.host import RefusedError, read_variable

EXAMPLE = "libretranslate:es@http://127.0.0.1:5000"
_KEY_VARIABLE = "LIBRETRANSLATE_API_KEY"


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
            return self.host.post("/translate", body, lambda answer: answer["translatedText"])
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


def open_service(settings: str) -> LibreTranslate:
    language, address = language_and_address(settings, EXAMPLE)
    if not address:
        raise TactfulError(f"LibreTranslate needs the address of a server, as in {EXAMPLE}")
    host = Host("LibreTranslate", address, _KEY_VARIABLE, read_variable(_KEY_VARIABLE))
    return LibreTranslate(host, language)
