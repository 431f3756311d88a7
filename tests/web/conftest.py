import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from tactful.web.pairing import Pairing

FILES = {
    "reader": ("manager", {"intercept": -0.8, "offsets": {"Gratitude": 0.3}}),
    "channel": ("pager", {"at_risk": ["Gratitude"]}),
    "domain": ("shop", {"keep": ["Send me"]}),
}


@contextmanager
def serving(folder, *arguments, token=""):
    """The real command, on a free port of loopback."""
    log = folder / "server.log"
    environment = {**os.environ, "TACTFUL_TOKEN": token, "TACTFUL_CACHE": str(folder / "cache")}
    environment |= dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "APPDATA"), str(folder))
    pairing = Pairing(
        folder / ("Library/Application Support/tactful" if sys.platform == "darwin" else "tactful")
    )
    pairing.renew()
    command = [sys.executable, "-m", "tactful", "serve", "--port", "0", *arguments]
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as process,
    ):
        try:
            address = re.search(r"http://127\.0\.0\.1:(\d+)", process.stdout.readline())
            assert address, log.read_text()
            yield SimpleNamespace(
                url=address[0],
                port=int(address[1]),
                pairing=pairing,
                folder=folder,
                log=log,
                process=process,
                token=token,
            )
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder, arguments = tmp_path_factory.mktemp("server"), []
    for kind, (name, document) in FILES.items():
        (folder / f"{name}.json").write_text(json.dumps(document))
        arguments += [f"--{kind}", f"{name}.json"]
    with serving(folder, *arguments) as running:
        yield running


@pytest.fixture(scope="session")
def server_with_token(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), token="a-token-made-for-tests") as running:
        yield running


@pytest.fixture(scope="session")
def client(server):
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as opened:
        yield opened
