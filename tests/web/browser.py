"""How the tests start Chromium."""

import shutil

from playwright.sync_api import expect

expect.set_options(timeout=60_000)

_OFFLINE = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
_NO_NAMES = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def chromium(*more):
    return {"executable_path": shutil.which("chromium"), "args": [*_OFFLINE.split(), _NO_NAMES, *more]}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
