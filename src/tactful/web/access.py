"""Who may ask the server for what."""

import hmac
import ipaddress
import re
from collections.abc import Sequence
from dataclasses import dataclass

from fastapi import Response
from starlette.datastructures import Headers

from tactful.errors import TactfulError
from tactful.web.pairing import Pairing
from tactful.web.replies import refusal

SHORTEST_TOKEN = 16
PROOF_ROUTE = "/page/proof"
_MAKE_TOKEN = "python -c 'import secrets; print(secrets.token_urlsafe())'"
_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:]+)\]|(?P<name>[\w.-]+))(?::\d{1,5})?")
_EXTENSION_ORIGIN = re.compile(r"chrome-extension://[a-p]{32}")
_EXTENSION_ROUTES = (PROOF_ROUTE, "/v1/score", "/page/suggest")
_LANGUAGETOOL_ROUTES = ("/v2/check", "/v2/languages")
# Firefox and Thunderbird give an add-on a random origin, so those may be allowed all at once.
_ANY_ADD_ON = "moz-extension://*"
_ORIGIN = re.compile(rf"[a-z][a-z0-9+.-]*://{_HOST.pattern}")


@dataclass(frozen=True)
class Access:
    loopback: bool = True
    token: str | None = None
    origins: frozenset[str] = frozenset()  # These may use LanguageTool's protocol, and nothing else.
    pairing: Pairing | None = None

    def guest(self, path: str, headers: Headers) -> str | None:
        """The request's Origin, if it is a foreign one that may use this route."""
        origins = headers.getlist("origin")
        if len(origins) != 1:
            return None
        origin = origins[0].lower()
        if path in _LANGUAGETOOL_ROUTES:
            names = {origin, _ANY_ADD_ON} if origin.startswith(_ANY_ADD_ON[:-1]) else {origin}
            return origins[0] if names & self.origins else None
        return origins[0] if path in _EXTENSION_ROUTES and _EXTENSION_ORIGIN.fullmatch(origin) else None

    def foreign(self, path: str, headers: Headers) -> Response | None:
        """The refusal for a request that a web site may have sent."""
        if not self.loopback:
            return None
        host = headers.get("host", "").lower()
        parts = _HOST.fullmatch(host)
        if not parts or not is_loopback(parts["v6"] or parts["name"]):
            return refusal(403, "The Host is not this machine. Use localhost or 127.0.0.1.")
        others = [origin for origin in headers.getlist("origin") if origin.lower() != f"http://{host}"]
        if not others or self.guest(path, headers):
            return None
        remedy = "Use its own page."
        if path in _LANGUAGETOOL_ROUTES:
            remedy = f"To let this one, start the server with --allow-origin {others[0][:200]}"
        return refusal(403, f"Pages from another Origin may not call this server. {remedy}")

    def unauthorised(self, path: str, headers: Headers, api_key: str = "") -> Response | None:
        """The refusal for a request without the token that it needs."""
        if path in _EXTENSION_ROUTES and self.guest(path, headers):
            paired = self.pairing and self.pairing.token()
            if path == PROOF_ROUTE or (paired and _is_same(_bearer(headers), paired)):
                return None
            remedy = "Run `tactful extension`, and give the extension the token that it prints."
        elif not self.token or _is_same(_bearer(headers) or api_key, self.token):
            return None
        elif path in _LANGUAGETOOL_ROUTES:
            remedy = "Give it to the client as its API key."
        else:
            remedy = "Send the header 'Authorization: Bearer TOKEN'."
        return refusal(401, f"The token is missing or wrong. {remedy}", {"WWW-Authenticate": "Bearer"})


def access_for(
    host: str, token: str | None, origins: Sequence[str] = (), pairing: Pairing | None = None
) -> Access:
    if not token and not is_loopback(host):
        raise TactfulError(
            f"Other machines may reach {host or 'every address'}, so it needs a token. Set TACTFUL_TOKEN to "
            f"a secret, such as one from: {_MAKE_TOKEN}"
        )
    if token and (len(token) < SHORTEST_TOKEN or not all("!" <= character <= "~" for character in token)):
        raise TactfulError(
            f"TACTFUL_TOKEN must be {SHORTEST_TOKEN} or more ASCII characters with no spaces. "
            f"Make one with: {_MAKE_TOKEN}"
        )
    return Access(is_loopback(host), token or None, frozenset(map(_origin, origins)), pairing)


def is_loopback(host: str) -> bool:
    """By its spelling alone: any other name could be made to resolve to this machine."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _origin(given: str) -> str:
    origin = given.lower().removesuffix("/")
    if origin != _ANY_ADD_ON and not _ORIGIN.fullmatch(origin):
        raise TactfulError(
            f"'{given}' is not one origin. Give a scheme and a host, as in --allow-origin app://obsidian.md"
        )
    return origin


def _bearer(headers: Headers) -> str:
    scheme, _, given = headers.get("authorization", "").partition(" ")
    return given.strip() if scheme.lower() == "bearer" else ""


def _is_same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())
