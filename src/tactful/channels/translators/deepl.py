"""DeepL's API, version 2."""

from collections.abc import Sequence
from dataclasses import dataclass

from tactful.channels.translators._hosted import Host, language_and_address
from tactful.channels.translators._translator import Direction
from tactful.services.host import read_variable

EXAMPLE = "deepl:de"
_KEY_VARIABLE = "DEEPL_AUTH_KEY"


@dataclass(frozen=True)
class DeepL:
    host: Host
    language: str
    batch_size: int = 50

    @property
    def description(self) -> str:
        return f"DeepL, English to {self.language} and back"

    @property
    def identity(self) -> str:
        return f"{self.description} {self.host.address}"

    def translate(self, texts: Sequence[str], direction: Direction) -> list[str]:
        # Only a target may name a regional variant.
        base = self.language.partition("-")[0]
        source, target = ("EN", self.language) if direction == "out" else (base, "EN-US")
        return self.host.post(
            "/v2/translate",
            {"text": list(texts), "source_lang": source, "target_lang": target},
            lambda answer: [entry["text"] for entry in answer["translations"]],
            {"Authorization": f"DeepL-Auth-Key {self.host.key}"},
        )


def open_service(settings: str) -> DeepL:
    language, address = language_and_address(settings, EXAMPLE)
    key = read_variable(_KEY_VARIABLE, required=True)
    usual = "https://api-free.deepl.com" if key.endswith(":fx") else "https://api.deepl.com"
    return DeepL(Host("DeepL", address or usual, _KEY_VARIABLE, key), language.upper())
