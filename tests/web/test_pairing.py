import hmac
import os

import pytest

from tactful.web.pairing import EXTENSION, Pairing

ORIGIN = f"chrome-extension://{'a' * 32}"
HI = {"text": "Hi", "only": "strategies"}


def test_the_command_names_the_folder_and_keeps_its_token_private(run_tactful, tmp_path):
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "APPDATA"), str(tmp_path))
    first, again, new = (
        run_tactful("extension", *more, env=home).stdout for more in ([], [], ["--new-token"])
    )
    (file,) = tmp_path.rglob("pairing.json")
    assert str(EXTENSION) in first and first == again != new
    assert Pairing(file.parent).token() == new.split()[-1]
    assert os.name != "posix" or file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("content", ["", "[]", '{"token": ""}', '{"token": 5}'])
def test_a_damaged_file_pairs_with_nothing(tmp_path, content):
    (tmp_path / "pairing.json").write_text(content)
    assert Pairing(tmp_path).token() is None and Pairing(tmp_path).proof("x") is None


def test_an_extension_needs_the_token_and_gets_only_its_routes(client, server):
    def status(route, token, origin=ORIGIN):
        headers = {"Origin": origin, "Authorization": f"Bearer {token}"}
        return client.post(route, json=HI, headers=headers).status_code

    token = server.pairing.token()
    assert [status("/v1/score", given) for given in (token, "wrong")] == [200, 401]
    assert status("/page/compare", token) == status("/v1/score", token, "https://site.example") == 403
    reply = client.post("/page/proof", json={"challenge": "abc"}, headers={"Origin": ORIGIN})
    assert reply.json()["proof"] == hmac.new(token.encode(), b"abc", "sha256").hexdigest()
    assert reply.headers["access-control-allow-origin"] == ORIGIN
