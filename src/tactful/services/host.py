"""Sends JSON to a service, with retries, a time limit and a limit on the answer. No error shows the key."""

import json
import os
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import httpx

from tactful.errors import TactfulError

MAX_ANSWER_BYTES = 2_000_000
TIMEOUT = 120
# Rate limits are commonly counted by the minute, so those waits add up to just over one.
_WAITS_WHEN_LIMITED = (1, 2, 4, 8, 16, 32)
_WAITS_WHEN_FAILING = (1, 2)
_LONGEST_WAIT = 120
_RESUME = "Try again later: the answers so far are kept."


class ServiceError(TactfulError):
    """A request failed."""


class RefusedError(ServiceError):
    """The service answered with an error status."""

    def __init__(self, message: str, status: int = 0, said: str = "") -> None:
        super().__init__(message)
        self.status, self.said = status, said


@dataclass(frozen=True)
class Host:
    name: str
    address: str
    key_variable: str
    key: str = field(repr=False)
    settings: str = "the language code"  # What else may be wrong when a request is refused.
    timeout: float = TIMEOUT
    waits_out_limits: bool = True  # Off where each request over the limit counts toward a ban.

    def send(self, path: str, body: Any, headers: Mapping[str, str] | None = None) -> Any:
        """The answer, or None if it is not JSON. A redirect is not followed: it would take the key along."""
        attempt = 0
        while True:
            try:
                response, content = self._exchange(path, body, headers or {})
            except httpx.HTTPError as error:
                # An address that has never answered is wrong, and waiting will not mend it.
                is_wrong = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
                if attempt >= len(_WAITS_WHEN_FAILING) or (is_wrong and self.address not in _answered):
                    # The chained error would hold the request, and so the key.
                    raise ServiceError(self._failure(error)) from None
                wait: float | None = _WAITS_WHEN_FAILING[attempt]
            else:
                _answered.add(self.address)
                if response.is_success:
                    return _parsed(content)
                is_final = response.status_code == 429 and not self.waits_out_limits
                wait = (
                    None
                    if is_final or b"insufficient_quota" in content
                    else _wait_before_retry(response, attempt)
                )
            if wait is None:
                raise self._refusal(response.status_code, content)
            time.sleep(wait)
            attempt += 1

    def strange_answer(self) -> ServiceError:
        return ServiceError(f"The answer from {self.address} is not {self.name}'s. Check the address.")

    def without_key(self, said: str) -> str:
        """For a model's reply. Local servers take a word such as "none" as the key, and it may be meant."""
        return said.replace(self.key, "[key]") if len(self.key) > 7 else said

    def _exchange(self, path: str, body: Any, headers: Mapping[str, str]) -> tuple[httpx.Response, bytes]:
        deadline, content = time.time() + self.timeout, bytearray()
        timeout = httpx.Timeout(self.timeout, connect=min(10, self.timeout))
        client = _client(self.address, os.getpid())
        with client.stream(
            "POST", self.address + path, json=body, headers=headers, timeout=timeout
        ) as response:
            for block in response.iter_bytes():
                content += block
                if len(content) > MAX_ANSWER_BYTES:
                    raise ServiceError(f"The answer from {self.address} is over 2 MB. Check the address.")
                if time.time() > deadline:
                    raise httpx.ReadTimeout("timed out")
        return response, bytes(content)

    def _failure(self, error: httpx.HTTPError) -> str:
        if isinstance(error, httpx.ReadTimeout):
            return f"{self.name} at {self.address} gave no answer in {self.timeout:g} seconds. {_RESUME}"
        return (
            f"Cannot reach {self.name} at {self.address}: {self._printable(str(error))}. "
            "Check the address, and that the service is running."
        )

    def _refusal(self, status: int, content: bytes) -> RefusedError:
        answer = _parsed(content)
        error = answer.get("error") if isinstance(answer, dict) else None
        message = error.get("message") if isinstance(error, dict) else None
        said = self._printable(message if isinstance(message, str) else content.decode(errors="replace"))
        remedy = self._remedy(402 if b"insufficient_quota" in content else status)
        return RefusedError(
            f"{self.name} at {self.address} answered {status}{f' ({said})' if said else ''}. {remedy}",
            status,
            said,
        )

    def _remedy(self, status: int) -> str:
        if status in (401, 403):
            return f"Check the key in {self.key_variable}, and the account's quota."
        if status in (402, 456):
            return "The account's quota is used up. Raise it, or wait for the next period."
        if status == 429:
            return f"There were too many requests. {_RESUME}"
        return _RESUME if status >= 500 else f"Check {self.settings}, the address and {self.key_variable}."

    def _printable(self, said: str) -> str:
        """A server may echo the key, or send terminal escapes."""
        hidden = said.replace(self.key, "[key]") if self.key else said
        return "".join(filter(str.isprintable, " ".join(hidden[:1000].split())))[:200]


_answered: set[str] = set()


@cache
def _client(address: str, process: int) -> httpx.Client:
    """One for each process, because a forked one must not share its parent's connections."""
    # A proxy named in the environment must not see what is meant for this machine.
    local = httpx.URL(address).host in ("localhost", "127.0.0.1", "::1")
    try:
        return httpx.Client(trust_env=not local)
    except (ImportError, OSError, ValueError, httpx.InvalidURL):
        raise ServiceError(
            "Cannot use the proxy or the certificates that the environment names. "
            "Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE."
        ) from None


def _parsed(content: bytes) -> Any:
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return None


def read_variable(name: str, required: bool = False) -> str:
    value = os.environ.get(name, "").strip()
    if required and not value:
        raise TactfulError(f"This service needs a key. Put it in the environment variable {name}.")
    if not re.fullmatch(r"[!-~]*", value):
        raise TactfulError(f"{name} holds a space or a character that is not ASCII. Set it again.")
    return value


def checked_address(address: str, what: str) -> str:
    try:
        url = httpx.URL(address)
        url.host.encode("idna")
        is_plain = url.scheme in ("http", "https") and bool(url.host) and 0 <= (url.port or 0) < 2**16
    except (httpx.InvalidURL, ValueError):
        is_plain = False
    if not is_plain or re.search(r"[@?#\s]", address):
        # It is not repeated, because it may hold a password.
        raise TactfulError(
            f"{what} must be like https://host:port/path, with no user, password or query. "
            "Keys are read from the environment."
        )
    return address.rstrip("/")


def _wait_before_retry(response: httpx.Response, attempt: int) -> float | None:
    """Seconds, or None to give up."""
    limited = response.status_code in (429, 529)
    failing = response.is_server_error or response.status_code == 408
    waits = _WAITS_WHEN_LIMITED if limited else _WAITS_WHEN_FAILING if failing else ()
    if attempt >= len(waits):
        return None
    asked = response.headers.get("Retry-After", "").strip()
    try:
        is_seconds = re.fullmatch(r"\d+(?:\.\d+)?", asked)
        wait = float(asked) if is_seconds else parsedate_to_datetime(asked).timestamp() - time.time()
    except (ValueError, OverflowError):
        return waits[attempt]
    return max(wait, 0) if wait <= _LONGEST_WAIT else None
