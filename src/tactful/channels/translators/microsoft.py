"""Microsoft Translator, version 3.0: the service that Fu et al. studied."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tactful.channels.translators._hosted import Host, language_and_address
from tactful.channels.translators._translator import Direction
from tactful.services.host import read_variable

EXAMPLE = "microsoft:zh-Hans"
_KEY_VARIABLE = "AZURE_TRANSLATOR_KEY"
_ADDRESS = "https://api.cognitive.microsofttranslator.com"
# A resource's own domain serves many products, each under its own path.
_OWN_DOMAIN = re.compile(
    r"https://[^/]+\.(?:cognitiveservices|services\.ai)\.azure\.(?:com|us|cn)", re.IGNORECASE
)


@dataclass(frozen=True)
class Microsoft:
    host: Host
    language: str
    region: str
    batch_size: int = 100

    @property
    def description(self) -> str:
        return f"Microsoft Translator, English to {self.language} and back"

    @property
    def identity(self) -> str:
        return f"{self.description} {self.host.address}"

    def translate(self, texts: Sequence[str], direction: Direction) -> list[str]:
        source, target = ("en", self.language) if direction == "out" else (self.language, "en")
        headers = {"Ocp-Apim-Subscription-Key": self.host.key}
        if self.region:
            headers["Ocp-Apim-Subscription-Region"] = self.region
        return self.host.post(
            f"/translate?api-version=3.0&from={source}&to={target}",
            [{"Text": text} for text in texts],
            lambda answer: [entry["translations"][0]["text"] for entry in answer],
            headers,
        )


def open_service(settings: str) -> Microsoft:
    language, address = language_and_address(settings, EXAMPLE)
    key = read_variable(_KEY_VARIABLE, required=True)
    address = address.removesuffix("/translate")
    if _OWN_DOMAIN.fullmatch(address):
        address += "/translator/text/v3.0"
    host = Host("Microsoft Translator", address or _ADDRESS, _KEY_VARIABLE, key)
    return Microsoft(host, language, read_variable("AZURE_TRANSLATOR_REGION"))
