"""Starts a Ray that stays on this machine, or joins the cluster that the user names."""

import logging
import os
import secrets
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any
from unittest.mock import patch

from tactful.errors import TactfulError, require

OBJECT_STORE_BYTES = 200_000_000  # What does not fit goes to disk.
_QUIET = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_DATA_USAGE_DISABLED": "1",
    "RAY_DATA_DISABLE_PROGRESS_BARS": "1",
    "RAY_ACCEL_ENV_VAR_OVERRIDE_ON_ZERO": "0",
}
# Despite its name, this works on Linux too. Without it, Ray finds its own address by way of a public
# name server, and listens on every interface.
_LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
_LONGEST_TEMPORARY_FOLDER = 28  # Ray's sockets go inside it, and their paths may have 103 bytes.


@contextmanager
def ray_session(address: str | None, cores: int) -> Iterator[Any]:
    """Yield the `ray` module, connected. `cores` is for a local Ray."""
    if address and "://" in address:
        raise TactfulError(
            "Ray Data does not work through a ray:// or http:// address. Run this on the cluster, "
            "or through `ray job submit`, with --ray-address auto or HOST:PORT."
        )
    is_local = address in (None, "local")
    on_loopback = is_local or str(address).startswith(("127.", "localhost:", "[::1]"))
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, _QUIET | (_LOOPBACK_ONLY if on_loopback else {})))
        if is_local:
            # Other users of this machine can reach loopback too.
            os.environ.update(RAY_AUTH_MODE="token", RAY_AUTH_TOKEN=secrets.token_hex(32))
            # By default Ray's workers give way to every other program, unlike the local runner's.
            os.environ.setdefault("RAY_worker_niceness", "0")
        # Ray reads those settings as it is imported.
        if "ray" in sys.modules:
            raise TactfulError("This process has loaded Ray already. Run the command in one of its own.")
        ray = require("ray", "ray")
        require("ray.data", "ray")
        for name in ("ray", "ray.data"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        # Ray would print news such as a worker's death in the middle of the results.
        stack.enter_context(redirect_stdout(sys.stderr))
        settings = _local_settings(stack, cores) if is_local else {"address": address}
        stack.callback(ray.shutdown)
        on_sigterm = signal.getsignal(signal.SIGTERM)
        try:
            ray.init(**settings, logging_level=logging.CRITICAL, log_to_driver=False)
        except Exception as error:  # Ray has no narrower base class.
            action = "start Ray" if is_local else f"join the Ray cluster at {address}"
            remedy = (
                "Leave out --runner ray"
                if is_local
                else "Check --ray-address, and that this is one of its machines"
            )
            raise TactfulError(f"Cannot {action}: {one_line(error)}. {remedy}.") from error
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, on_sigterm)
        yield ray


def one_line(error: object) -> str:
    return " ".join(str(error).split())[:300].removesuffix(".") or type(error).__name__


def _leave_out_services(stack: ExitStack) -> None:
    """The one place that reaches into Ray, and the reason that pyproject.toml pins its version.

    Even with the dashboard and usage statistics off, `ray.init` starts a process that asks cloud providers'
    metadata services where it runs. It also starts two monitors that have nothing to do here, and that make
    Ray miss its own deadline to start on a busy machine. It has no option to leave any of them out.
    """
    try:
        for name in ("start_api_server", "start_monitor", "start_log_monitor"):
            stack.enter_context(patch(f"ray._private.node.Node.{name}"))
    except (AttributeError, ImportError) as error:
        raise TactfulError(
            "This version of Ray cannot be kept from contacting other machines. Install ray 2.61, "
            "or start a cluster yourself and name it with --ray-address."
        ) from error


def _local_settings(stack: ExitStack, cores: int) -> dict[str, Any]:
    _leave_out_services(stack)
    usual = tempfile.gettempdir()
    too_long = len(usual) > _LONGEST_TEMPORARY_FOLDER - 12 and os.name == "posix"
    folder = tempfile.mkdtemp(prefix="ray", dir="/tmp" if too_long else usual)
    stack.callback(shutil.rmtree, folder, ignore_errors=True)
    spilled = tempfile.mkdtemp(prefix="ray")
    stack.callback(shutil.rmtree, spilled, ignore_errors=True)
    return {
        "address": "local",
        "num_cpus": cores,
        "num_gpus": 0,
        "resources": {"TPU": 0},  # Where it finds a TPU, Ray asks Google's metadata service about it.
        "include_dashboard": False,
        "object_store_memory": OBJECT_STORE_BYTES,
        "object_spilling_directory": spilled,
        "_temp_dir": folder,
    }
