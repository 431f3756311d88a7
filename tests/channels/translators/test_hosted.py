import json
import socket
import stat
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tactful._storage import cache_folder
from tactful.channels.translators import libretranslate, open_translator
from tactful.errors import FatalError, TactfulError
from tactful.services import host


@pytest.fixture(params=["deepl", "microsoft", "libretranslate"])
def spec(request, server):
    return f"{request.param}:de@{server.address}"


@pytest.fixture
def deepl(server):
    return open_translator(f"deepl:de@{server.address}")


@pytest.fixture
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr(host, "time", SimpleNamespace(sleep=asked.append, time=time.time))
    return asked


def test_batches_stay_within_the_limits(spec):
    texts = [f"Note {n}" for n in range(120)] + [f"{n}{'🎉' * 4990}" for n in range(11)]
    assert open_translator(spec).round_trip(texts) == texts


@pytest.mark.parametrize("name", ["deepl", "microsoft"])
def test_a_rate_limit_is_waited_out(name, server, waits):
    spec = f"{name}:de@{server.address}"
    past = "Wed, 21 Oct 2015 07:28:00 GMT"
    server.script = [(429, {}, {"Retry-After": value}) for value in ("7", past, "soon")] + [(429, {})]
    assert open_translator(spec).round_trip(["Go, please."]) == ["Go,."]
    assert waits == [7, 0, 4, 8]


@pytest.mark.parametrize(
    ("answer", "requests", "said"),
    [
        ((429, {}), 7, "too many requests"),
        ((429, {}, {"Retry-After": "86400"}), 1, "too many requests"),
        ((503, b"\x1b[2Jdown"), 3, r"503 \(\[2Jdown\). Try again later"),
        ((456, {}), 1, "quota is used up"),
        ((400, {"message": "Bad target_lang"}), 1, "Bad target_lang.*language code"),
        ((307, b"", {"Location": "/elsewhere"}), 1, "307"),
    ],
)
def test_a_lasting_failure_is_explained(deepl, server, waits, answer, requests, said):
    server.script = [answer] * 10
    with pytest.raises(TactfulError, match=said):
        deepl.round_trip(["Hello."])
    assert len(server.requests) == requests


@pytest.mark.parametrize(
    "content", [b"<html>", None, [{}], {"translatedText": "x", "translations": [{"text": 1}]}]
)
def test_a_strange_answer_is_refused(spec, server, content):
    server.script = [(200, content)]
    with pytest.raises(TactfulError, match="Check the address"):
        open_translator(spec).round_trip(["Hello."])


def test_a_short_answer_is_refused(deepl, server):
    server.script = [(200, {"translations": [{"text": "Eins"}]})]
    with pytest.raises(TactfulError, match="1 translations for 2 messages"):
        deepl.round_trip(["One", "Two"])


def test_a_service_that_is_down(spec, server):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        down = spec.replace(server.address, f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(TactfulError, match=r"Cannot reach .* at http://127\.0\.0\.1"):
            open_translator(down).round_trip(["Hello."])


@pytest.mark.parametrize("key", ["wrong-key-42", "wrong-key-42\nx", "wrong-key-42é"])
def test_a_bad_key_is_named_but_never_shown(spec, server, monkeypatch, key):
    for variable in server.key_variables:
        monkeypatch.setenv(variable, key)
    with pytest.raises(TactfulError, match="|".join(server.key_variables)) as raised:
        open_translator(spec).round_trip(["Hello."])
    assert "wrong-key" not in "".join(traceback.format_exception(raised.value))


def test_only_libretranslate_works_without_a_key(server, monkeypatch):
    for variable in server.key_variables:
        monkeypatch.delenv(variable)
    assert open_translator(f"libretranslate:de@{server.address}").round_trip(["Hi"]) == ["Hi"]
    for name, variable in [("deepl", "DEEPL_AUTH_KEY"), ("microsoft", "AZURE_TRANSLATOR_KEY")]:
        with pytest.raises(TactfulError, match=f"needs a key.*{variable}"):
            open_translator(f"{name}:de@{server.address}")


@pytest.mark.parametrize(
    "settings",
    [
        "es",
        "es@",
        "e s@http://127.0.0.1",
        "es@127.0.0.1",
        "es@http://me:hunter2@127.0.0.1",
        "es@http://127.0.0.1?k=hunter2",
        "es@http://127.0.0.1:x",
        "es@http://127.0.0.1:99999",
    ],
)
def test_bad_settings_are_refused_without_repeating_them(settings):
    with pytest.raises(TactfulError, match=r"address|language code") as raised:
        open_translator(f"libretranslate:{settings}")
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(("key", "name"), [("a:fx", "api-free.deepl.com"), ("a", "api.deepl.com")])
def test_deepl_chooses_its_host_by_the_key(monkeypatch, key, name):
    monkeypatch.setenv("DEEPL_AUTH_KEY", key)
    assert open_translator("deepl:de").service.host.address == f"https://{name}"


def test_microsoft_is_told_the_region_and_languages(server, monkeypatch):
    monkeypatch.setenv("AZURE_TRANSLATOR_REGION", "westeurope")
    open_translator(f"microsoft:zh-Hans@{server.address}").round_trip(["Hello."])
    assert [(r["query"]["from"], r["query"]["to"]) for r in server.requests] == [
        ("en", "zh-Hans"),
        ("zh-Hans", "en"),
    ]
    assert server.requests[0]["headers"]["Ocp-Apim-Subscription-Region"] == "westeurope"


def test_libretranslate_shrinks_a_batch_to_the_servers_limit(server):
    server.character_limit = 20
    translator = open_translator(f"libretranslate:es@{server.address}")
    texts = [f"Note {n}" for n in range(7)]
    assert translator.round_trip(texts) == texts
    with pytest.raises(TactfulError, match="21 characters is too long"):
        translator.round_trip(["a" * 21])


@pytest.fixture
def limited(server, monkeypatch):
    """A LibreTranslate server with a limit, on a clock that only waiting moves."""
    monkeypatch.setattr(libretranslate, "_paces", {})
    clock = SimpleNamespace(time=lambda: sum(server.waits), sleep=server.waits.append)
    monkeypatch.setattr(libretranslate, "time", clock)
    server.texts_a_minute = 30
    return open_translator(f"libretranslate:es@{server.address}")


def test_libretranslates_limit_is_met_once_and_then_kept(limited, server):
    texts = [f"Note {n}" for n in range(200)]
    assert limited.round_trip(texts) == texts
    assert server.violations == 1


@pytest.mark.parametrize(("limit", "requests"), [("5 per 1 minute", 2), ("100 per 1 day", 1), ("", 2)])
def test_libretranslate_is_never_pressed_into_a_ban(limited, server, limit, requests):
    server.script = [(429, {"error": f"Slowdown: {limit}"})] * 10
    for row in range(5):
        with pytest.raises(FatalError, match="could get you banned"):
            limited.round_trip([f"Row {row}"])
    assert len(server.requests) == requests


def test_a_ban_is_not_taken_for_a_wrong_key(limited, server):
    server.script = [(403, {"error": "Too many request limits violations"})]
    with pytest.raises(FatalError, match="has banned"):
        limited.round_trip(["Hello."])


@pytest.mark.parametrize("path", ["", "/", "/translator/text/v3.0", "/translator/text/v3.0/translate"])
def test_an_azure_resources_own_domain_gets_translators_path(server, path):
    domain = "https://mine.cognitiveservices.azure.com"  # Only read here: nothing is sent to it.
    address = open_translator(f"microsoft:de@{domain}{path}").service.host.address
    assert address == f"{domain}/translator/text/v3.0"
    assert open_translator(f"microsoft:de@{address.replace(domain, server.address)}").round_trip(["Hi"]) == [
        "Hi"
    ]


def test_an_interrupted_run_resumes(deepl, server):
    texts = [f"Note {n}" for n in range(60)]
    server.script = [None, (456, {})]
    with pytest.raises(TactfulError):
        deepl.round_trip(texts)
    server.requests.clear()
    shares = []
    assert deepl.round_trip(texts, shares.append) == texts
    assert [len(request["body"]["text"]) for request in server.requests] == [10, 50, 10]
    assert shares == sorted(shares) and shares[-1] == 1


def test_languages_do_not_share_cached_translations(deepl, server):
    deepl.round_trip(["Hello."])
    open_translator(f"deepl:fr@{server.address}").round_trip(["Hello."])
    assert len(server.requests) == 4


def test_threads_share_the_cache(deepl):
    batches = [[f"Note {n}", "Hello."] for n in range(6)]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(deepl.round_trip, batches)) == batches


def test_the_cache_is_private_and_a_damaged_one_is_explained(deepl):
    deepl.round_trip(["Hello."])
    [file] = (cache_folder() / "translations").iterdir()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (file.parent, file)] == [0o700, 0o600]
    file.write_text("not a database" * 100)
    with pytest.raises(TactfulError, match="tactful cache clear"):
        deepl.round_trip(["Hello."])


def test_a_fit_leaves_no_key_or_address_behind(server, run_tactful, tmp_path):
    done = run_tactful("fit", "channel", "--translator", f"deepl:de@{server.address}", "-o", "de.json")
    assert json.loads((tmp_path / "de.json").read_text())["at_risk"] == ["Please"]
    written = [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]
    assert len(written) == 2
    for content in [*written, done.stdout.encode(), done.stderr.encode()]:
        assert server.key.encode() not in content and b"127.0.0.1" not in content
