"""Listens on an address, and runs the app there."""

import errno
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from tactful._api import rewrite
from tactful.errors import TactfulError
from tactful.web.access import Access
from tactful.web.app import build_app
from tactful.web.shelves import Shelves

# How long a thread may keep the GIL from the others. At the usual 5 ms, a short message that runs beside a
# long one waits that long after each of its many calls to the encoder and the socket.
_SWITCH_SECONDS = 0.001


def serve(host: str, port: int, access: Access, shelves: Shelves, announce: Callable[[str], None]) -> None:
    """Run until stopped. `announce` gets the page's address once requests can be sent to it."""
    with _listen(host, port) as listener:
        app = build_app(shelves, access)
        # Loads the encoder and the rules now, so that no request waits for them.
        rewrite("Send me the report.")
        sys.setswitchinterval(_SWITCH_SECONDS)
        config = uvicorn.Config(
            app,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            lifespan="off",
            ws="none",
            # Longer than clients keep an idle connection, so that it never closes as one is reusing it.
            timeout_keep_alive=75,
        )
        listener.listen(config.backlog)
        with suppress(KeyboardInterrupt):
            announce(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns off Nagle's delay only on a socket whose protocol is named.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
    except (OSError, TypeError) as error:  # A TypeError is a name that cannot be encoded.
        listener.close()
        is_port = getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES)
        remedy = "Choose another with --port." if is_port else "Give --host an address of this machine."
        cause = getattr(error, "strerror", None) or error
        raise TactfulError(f"Cannot listen on {host}, port {port}: {cause}. {remedy}") from error
    return listener
