import asyncio
import socket

import httpx
import pytest

from tactful.errors import TactfulError
from tactful.web import bodies, limits
from tactful.web.access import Access, access_for
from tactful.web.app import build_app
from tactful.web.shelves import Shelves

TOKEN = "a-token-made-for-tests"
HI = {"text": "Hi", "only": "strategies"}


def in_process(app, method, url, **options):
    async def request():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            return await client.request(method, url, **options)

    return asyncio.run(request())


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000", "Origin": "http://[::1]:8000"}, 200),
        ({"Host": "LOCALHOST", "Origin": "http://localhost"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "127.0.0.1.other.example:8000"}, 403),
        ({"Host": "localhost:80@other.example"}, 403),
        ({"Host": "0.0.0.0"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:3000"}, 403),
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(client, headers, status):
    for reply in (client.get("/", headers=headers), client.post("/v1/score", json=HI, headers=headers)):
        assert reply.status_code == status
        assert "access-control-allow-origin" not in reply.headers


def test_every_reply_has_the_strict_policy(client):
    for reply in (client.get("/"), client.get("/missing"), client.get("/", headers={"Host": "a.example"})):
        policy = reply.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy and "*" not in policy
        assert reply.headers["cache-control"] == "no-store"


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "tactful.example"])
def test_any_other_address_needs_a_token(host):
    with pytest.raises(TactfulError, match="TACTFUL_TOKEN"):
        access_for(host, "")
    assert access_for(host, TOKEN) == Access(loopback=False, token=TOKEN)


@pytest.mark.parametrize("token", ["short", "a token with spaces in it", "é" * 20])
def test_a_weak_or_unsendable_token_is_refused(token):
    with pytest.raises(TactfulError, match="16 or more"):
        access_for("localhost", token)


def test_off_loopback_only_the_token_counts():
    app, url = build_app(Shelves.load(), access_for("0.0.0.0", TOKEN)), "http://tactful.example"
    for given, status in [("", 401), (TOKEN, 401), ("Bearer wrong", 401), (f"Bearer {TOKEN}", 200)]:
        reply = in_process(app, "POST", f"{url}/v1/score", json=HI, headers={"Authorization": given})
        assert reply.status_code == status
    statuses = {"/": 200, "/static/main.js": 200, "/health": 200, "/page/setup": 401, "/openapi.json": 401}
    assert {route: in_process(app, "GET", url + route).status_code for route in statuses} == statuses


def test_a_failure_is_logged_without_the_message(monkeypatch, caplog):
    def fail(text, **options):
        raise ValueError(text)

    monkeypatch.setattr(bodies, "score_text", fail)
    app = build_app(Shelves.load(), Access())
    reply = in_process(app, "POST", "http://localhost/v1/score", json={"text": "xylophone"})
    assert reply.status_code == 500 and "error" in reply.json()
    assert "ValueError" in caplog.text and "xylophone" not in caplog.text + reply.text


def test_a_body_that_never_ends(monkeypatch):
    async def stalled():
        yield b"{"
        await asyncio.Event().wait()

    monkeypatch.setattr(limits, "BODY_SECONDS", 0)
    app = build_app(Shelves.load(), Access())
    assert in_process(app, "POST", "http://localhost/v1/score", content=stalled()).status_code == 408


def test_two_files_cannot_share_a_name(tmp_path):
    with pytest.raises(TactfulError, match="already a reader named 'generous'"):
        Shelves.load(readers=[tmp_path / "generous.json"])


def test_a_port_in_use(run_tactful):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run_tactful("serve", "--port", taken.getsockname()[1], env={"TACTFUL_TOKEN": ""})
    assert done.returncode == 2 and "Choose another with --port" in done.stderr
