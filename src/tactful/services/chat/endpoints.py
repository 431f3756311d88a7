"""Turns `API:MODEL[@ADDRESS]` into where to send a request, and with which key."""

import os
import re
from dataclasses import dataclass
from typing import Literal

from tactful.errors import TactfulError
from tactful.services.chat import EXAMPLES, is_chat_spec
from tactful.services.host import TIMEOUT, Host, checked_address, read_variable

OTHER_KEY = "TACTFUL_CHAT_KEY"
_USUAL = {
    "openai": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com/v1",
    "ollama": "http://127.0.0.1:11434/v1",
}
_REQUESTS = 4
_AZURE = re.compile(
    r"(https://[^/]+\.(?:openai|cognitiveservices|services\.ai)\.azure\.(?:com|us|cn))(?:/openai|/v1)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Endpoint:
    """Holds the name of the key's variable, not the key, so that it is safe to pickle or print."""

    api: Literal["openai", "anthropic"]
    model: str
    address: str
    key_variable: str
    timeout: int = TIMEOUT
    requests: int = _REQUESTS  # at a time

    def host(self) -> Host:
        key = read_variable(
            self.key_variable, required=self.address in (_USUAL["openai"], _USUAL["anthropic"])
        )
        return Host("the chat API", self.address, self.key_variable, key, "the model's name", self.timeout)


def parse_endpoint(spec: str) -> Endpoint:
    if not is_chat_spec(spec):
        raise TactfulError(f"That engine is not a chat model. Write it like {EXAMPLES}.")
    service, _, settings = spec.strip().partition(":")
    service = service.lower()
    # Some hosts begin a model's name with @.
    model, named = re.split("(?<=.)@", settings, maxsplit=1) if "@" in settings[1:] else (settings, None)
    if not re.fullmatch(r"[!-~]+", model) or "://" in model:
        raise TactfulError(f"The engine needs a model's name after the colon, as in {EXAMPLES}.")
    address, key_variable = _USUAL[service], OTHER_KEY
    if named is not None:
        address = _base(named, service, "The engine's address")
    if service != "ollama":
        # A provider's key goes only where the provider's own client would send it.
        variable = f"{service.upper()}_BASE_URL"
        home = os.environ.get(variable, "").strip()
        home = _base(home, service, variable) if home else _USUAL[service]
        address = home if named is None else address
        key_variable = f"{service.upper()}_API_KEY" if address == home else OTHER_KEY
    return Endpoint(
        "anthropic" if service == "anthropic" else "openai",
        model,
        address,
        key_variable,
        _setting("TACTFUL_CHAT_TIMEOUT", TIMEOUT, 3600),
        _setting("TACTFUL_CHAT_REQUESTS", _REQUESTS, 64),
    )


def _base(address: str, service: str, what: str) -> str:
    """Manuals give the bare host, the base with /v1, or the whole path. All three are taken."""
    base = re.sub("/(?:chat/completions|messages)$", "", checked_address(address, what))
    if service == "openai" and (azure := _AZURE.fullmatch(base)):
        return f"{azure[1]}/openai/v1"
    lacks_version = not base.endswith("/v1") if service == "anthropic" else base.count("/") == 2
    return f"{base}/v1" if lacks_version else base


def _setting(variable: str, usual: int, most: int) -> int:
    value = os.environ.get(variable, "").strip() or str(usual)
    if not re.fullmatch("[0-9]{1,4}", value) or not 1 <= int(value) <= most:
        raise TactfulError(f"{variable} must be a whole number from 1 to {most}. Set it again, or unset it.")
    return int(value)
