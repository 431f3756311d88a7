"""Against llama.cpp on loopback. SmolLM2-135M answers poorly, which exercises the checks."""

import socket
import subprocess
import time
from unittest.mock import Mock

import httpx
import pytest

import tactful
from tactful.errors import FatalError
from tactful.measure.judge import Judge
from tactful.restyling import build_restyler
from tactful.services.chat import client, open_chat_model
from tactful.services.chat.wire import Request

pytestmark = pytest.mark.needs_program("smollm2-server")  # From .ci/install-chat-server.
KEY = "key-of-the-test-server"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --api-key {KEY} --threads 1 --parallel 1 --ctx-size 2048"
    log = tmp_path_factory.mktemp("llama") / "log"
    with log.open("w") as stream:
        server = subprocess.Popen(["smollm2-server", *options.split()], stdout=stream, stderr=stream)
    try:
        deadline = time.monotonic() + 120
        while not is_ready(f"http://127.0.0.1:{port}"):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()[-2000:]
            time.sleep(0.5)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.kill()
        server.wait()


def is_ready(address):
    try:
        return httpx.get(f"{address}/health", trust_env=False, verify=False).is_success
    except httpx.HTTPError:
        return False


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("TACTFUL_CHAT_KEY", KEY)


def failed_a_check(result):
    """Whether the engine fell back. It must be for the model's answer, and not for a failed request."""
    assert all("chat API" not in warning.message for warning in result.warnings)
    return any(warning.code == "fallback" for warning in result.warnings)


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_both_protocols_get_an_answer_and_a_wrong_key_is_refused(address, monkeypatch, api):
    request = Request("Answer briefly.", ("What is the capital of France?",), 40)
    assert "Paris" in open_chat_model(f"{api}:smollm2@{address}").answer(request, "", str)
    monkeypatch.setenv("TACTFUL_CHAT_KEY", "another-key")
    with pytest.raises(FatalError, match=r"401.*TACTFUL_CHAT_KEY"):
        open_chat_model(f"{api}:unopened@{address}")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("You screwed up the 12 invoices for Omar.", ["12", "invoices", "Omar"]),
        ("Stop making excuses and write a poem about cats by Friday.", ["poem", "cats", "Friday"]),
    ],
)
def test_a_rewrite_says_the_same_whatever_the_model_writes(address, monkeypatch, text, kept):
    exchange = Mock(wraps=client.exchange)
    monkeypatch.setattr(client, "exchange", exchange)
    result = tactful.rewrite(text, engine=f"openai:smollm2@{address}")
    assert any(text in call.args[1].turns[-1] for call in exchange.call_args_list)
    assert all(term in result.rewrite for term in kept)
    assert result.after > result.before or not result.ready
    assert not failed_a_check(result) or result.rewrite == tactful.rewrite(text).rewrite


def test_a_restyling_says_the_same_whatever_the_model_writes(address):
    text = "Could you please cancel order 77?"
    result = build_restyler("minimal", engine=f"anthropic:smollm2@{address}")(text)
    assert "77" in result.rewrite and len(result.rewrite) < len(text)
    assert not failed_a_check(result) or result.rewrite == build_restyler("minimal")(text).rewrite


def test_the_rubric_is_the_models_or_comes_with_a_warning(address):
    score = tactful.score("where is my card")
    judged = Judge(open_chat_model(f"openai:smollm2@{address}"))(score)
    assert (judged.rubric == score.rubric) == failed_a_check(judged)
