"""What every request passes first: who may ask, how much they may send, and the headers of the reply."""

import asyncio
import base64
import hashlib
import logging
import traceback
from collections.abc import Collection

from fastapi import Response
from starlette.datastructures import Headers, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tactful.measure.comparison.markup import report_style
from tactful.web import limits
from tactful.web.access import Access
from tactful.web.replies import refusal

_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "600",
}
_log = logging.getLogger("tactful")


class Guard:
    def __init__(self, app: ASGIApp, access: Access, open_paths: Collection[str]) -> None:
        """`open_paths` need no token: they hold nothing of the operator's, and do no work."""
        self._app, self._access, self._open_paths = app, access, open_paths
        self._headers = _safety_headers()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, headers = False, Headers(scope=scope)
        guest = self._access.guest(scope["path"], headers)
        shared = [(b"access-control-allow-origin", guest.encode("latin-1"))] if guest else []

        async def send_safely(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, message["headers"] = True, [*message["headers"], *self._headers, *shared]
            await send(message)

        body = await self._admitted(scope, headers, receive)
        if isinstance(body, Response):
            await body(scope, receive, send_safely)
            return
        # `curl -d` calls JSON a form. It is the Origin and the token that keep other sites out.
        others = [pair for pair in scope["headers"] if pair[0] != b"content-type"]
        scope["headers"] = [*others, (b"content-type", b"application/json")]
        try:
            await self._app(scope, _replay(body, receive), send_safely)
        except Exception as error:
            # An exception's own words may quote the message, so only its kind and place are logged.
            _log.error("%s at:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            if not started:
                failure = refusal(500, "Tactful failed on this request. The server's log shows where.")
                await failure(scope, receive, send_safely)

    async def _admitted(self, scope: Scope, headers: Headers, receive: Receive) -> bytes | Response:
        """The body, or the reply that the request gets without reaching the app."""
        access, path = self._access, scope["path"]
        if refused := access.foreign(path, headers):
            return refused
        if scope["method"] == "OPTIONS" and access.guest(path, headers):
            return Response(status_code=204, headers=_PREFLIGHT)
        refused = None if path in self._open_paths else access.unauthorised(path, headers)
        if refused and path != "/v2/check":
            return refused
        body = await _read_body(path, headers, receive)
        if refused and isinstance(body, bytes):
            # LanguageTool's clients can send no header of ours, but they have a field for a key.
            return access.unauthorised(path, headers, QueryParams(body).get("apiKey", "")) or body
        return body


async def _read_body(path: str, headers: Headers, receive: Receive) -> bytes | Response:
    limit = limits.COMPARISON_BODY_BYTES if path == "/page/compare" else limits.BODY_BYTES
    declared = headers.get("content-length", "")
    is_over = declared.isdecimal() and float(declared) > limit
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            while more and not is_over:
                message = await receive()
                body += message.get("body", b"")
                more, is_over = message.get("more_body", False), len(body) > limit
    except TimeoutError:
        return refusal(408, f"The body did not arrive within {limits.BODY_SECONDS} seconds. Send it again.")
    if is_over:
        return refusal(413, f"The body is over the limit of {limit:,} bytes. Send less at a time.")
    return bytes(body)


def _replay(body: bytes, receive: Receive) -> Receive:
    """Gives the body that was read, and then only news of a lost connection."""
    waiting = [{"type": "http.request", "body": body, "more_body": False}]

    async def replayed() -> Message:
        return waiting.pop() if waiting else await receive()

    return replayed


def _safety_headers() -> list[tuple[bytes, bytes]]:
    # The comparison report is shown in a frame, which inherits this policy.
    report = base64.b64encode(hashlib.sha256(report_style().encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{report}'; img-src 'self'; "
        "connect-src 'self'; frame-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'; "
        "require-trusted-types-for 'script'"
    )
    return [
        (b"content-security-policy", policy.encode()),
        (b"x-content-type-options", b"nosniff"),
        (b"referrer-policy", b"same-origin"),
        (b"cache-control", b"no-store"),
    ]
