"""What the hosted translators share: addresses, keys, retries and errors."""

import os
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from tactful.errors import TactfulError

# Rate limits are commonly counted by the minute, so those waits add up to just over one.
_WAITS_WHEN_LIMITED = (1, 2, 4, 8, 16, 32)
_WAITS_WHEN_FAILING = (1, 2)
_LONGEST_WAIT = 120
_TIMEOUT = httpx.Timeout(120, connect=10)
_RESUME = "Try again later: what is already translated is kept."


class RefusedError(TactfulError):
    """The service answered with an error status."""


@dataclass(frozen=True)
class Host:
    name: str
    address: str
    key_variable: str
    key: str = field(repr=False)

    def post(
        self, path: str, body: Any, read: Callable[[Any], Any], headers: Mapping[str, str] | None = None
    ) -> list[str]:
        """Send JSON, and return the translations that `read` picks out of the answer."""
        response = self._send(path, body, headers)
        try:
            translations = read(response.json())
        except (ValueError, LookupError, TypeError, RecursionError):
            translations = None
        if not isinstance(translations, list) or not all(isinstance(text, str) for text in translations):
            raise TactfulError(f"The answer from {self.address} is not {self.name}'s. Check the address.")
        return [text.encode(errors="replace").decode() for text in translations]

    def _send(self, path: str, body: Any, headers: Mapping[str, str] | None) -> httpx.Response:
        # A proxy named in the environment must not see what is meant for this machine.
        local = httpx.URL(self.address).host in ("localhost", "127.0.0.1", "::1")
        attempt = 0
        while True:
            try:
                response = httpx.post(
                    self.address + path, json=body, headers=headers, timeout=_TIMEOUT, trust_env=not local
                )
            except httpx.HTTPError as error:
                # The chained error would hold the request, and so the key.
                raise TactfulError(
                    f"Cannot reach {self.name} at {self.address}: {self._printable(str(error))}. "
                    "Check the address, and that the service is running."
                ) from None
            if response.is_success:
                return response
            wait = _wait_before_retry(response, attempt)
            if wait is None:
                said = self._printable(response.text)
                raise RefusedError(
                    f"{self.name} at {self.address} answered {response.status_code}"
                    f"{f' ({said})' if said else ''}. {self._remedy(response.status_code)}"
                )
            time.sleep(wait)
            attempt += 1

    def _remedy(self, status: int) -> str:
        if status in (401, 403):
            return f"Check the key in {self.key_variable}, and the account's quota."
        if status == 456:
            return "The account's quota is used up. Raise it, or wait for the next period."
        if status == 429:
            return f"There were too many requests. {_RESUME}"
        return _RESUME if status >= 500 else f"Check the language code, the address and {self.key_variable}."

    def _printable(self, said: str) -> str:
        """A server may echo the key, or send terminal escapes."""
        hidden = said.replace(self.key, "[key]") if self.key else said
        return "".join(filter(str.isprintable, " ".join(hidden[:1000].split())))[:200]


def language_and_address(settings: str, example: str) -> tuple[str, str]:
    """Split `LANGUAGE@ADDRESS`. The address is empty if there is none."""
    language, at, address = settings.partition("@")
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}", language):
        raise TactfulError(f"The translator needs a language code after the colon, as in {example}")
    if at and not _is_plain_address(address):
        # It is not repeated, because it may hold a password.
        raise TactfulError(
            "The translator's address must be like https://host:port/path, with no user, password or query. "
            "Keys are read from the environment."
        )
    return language, address.rstrip("/")


def read_variable(name: str, required: bool = False) -> str:
    value = os.environ.get(name, "").strip()
    if required and not value:
        raise TactfulError(f"This translator needs a key. Put it in the environment variable {name}.")
    if not re.fullmatch(r"[!-~]*", value):
        raise TactfulError(f"{name} holds a space or a character that is not ASCII. Set it again.")
    return value


def _is_plain_address(address: str) -> bool:
    try:
        url = httpx.URL(address)
        url.host.encode("idna")
    except (httpx.InvalidURL, ValueError):
        return False
    reachable = url.scheme in ("http", "https") and bool(url.host) and 0 <= (url.port or 0) < 2**16
    return reachable and not re.search(r"[@?#\s]", address)


def _wait_before_retry(response: httpx.Response, attempt: int) -> float | None:
    """Seconds, or None to give up."""
    limited = response.status_code in (429, 529)
    waits = _WAITS_WHEN_LIMITED if limited else _WAITS_WHEN_FAILING if response.is_server_error else ()
    if attempt >= len(waits):
        return None
    asked = response.headers.get("Retry-After", "").strip()
    try:
        wait = int(asked) if asked.isdigit() else parsedate_to_datetime(asked).timestamp() - time.time()
    except (ValueError, OverflowError):
        return waits[attempt]
    return max(wait, 0) if wait <= _LONGEST_WAIT else None
