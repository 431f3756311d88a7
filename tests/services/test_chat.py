import pickle
import socket
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tactful._storage import cache_folder
from tactful.errors import FatalError, TactfulError
from tactful.services import host
from tactful.services.chat import open_chat_model
from tactful.services.chat.client import UnusableError
from tactful.services.chat.endpoints import parse_endpoint
from tactful.services.chat.wire import Request
from tests.chat_server import KEY


@pytest.fixture(params=["openai", "anthropic"])
def spec(request, chat_server):
    return f"{request.param}:small@{chat_server.address}"


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr(host, "time", SimpleNamespace(sleep=asked.append, time=time.time))
    return asked


def ask(model, text="Hello", read=str):
    return model.answer(Request("Rules.", (text,), 50), text, read)


@pytest.mark.parametrize(
    ("given", "model", "address", "variable"),
    [
        ("openai:gpt", "gpt", "https://api.openai.com/v1", "OPENAI_API_KEY"),
        ("anthropic:claude", "claude", "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
        ("ollama:org/name:8b", "org/name:8b", "http://127.0.0.1:11434/v1", "TACTFUL_CHAT_KEY"),
        ("openai:@a/b@http://h.test:1/", "@a/b", "http://h.test:1/v1", "TACTFUL_CHAT_KEY"),
        ("openai:m@https://h.test/api/chat/completions", "m", "https://h.test/api", "TACTFUL_CHAT_KEY"),
        ("anthropic:m@https://h.test/api", "m", "https://h.test/api/v1", "TACTFUL_CHAT_KEY"),
        (
            "openai:m@https://r.openai.azure.com/",
            "m",
            "https://r.openai.azure.com/openai/v1",
            "TACTFUL_CHAT_KEY",
        ),
    ],
)
def test_a_spec_is_only_read_here_and_nothing_is_sent(chat_server, given, model, address, variable):
    endpoint = parse_endpoint(given)
    assert (endpoint.model, endpoint.address, endpoint.key_variable) == (model, address, variable)


@pytest.mark.parametrize(
    "given",
    [
        "gpt",
        "openai:",
        "openai:a b",
        "openai:m@localhost:80",
        "openai:m@http://a:hunter2@h",
        "openai:http://h",
    ],
)
def test_a_bad_spec_is_refused_without_repeating_it(chat_server, given):
    with pytest.raises(TactfulError) as raised:
        parse_endpoint(given)
    assert "hunter2" not in str(raised.value)


def test_a_provider_needs_its_key(chat_server):
    with pytest.raises(TactfulError, match="ANTHROPIC_API_KEY"):
        parse_endpoint("anthropic:claude").host()


def test_a_providers_key_goes_only_to_its_own_address(spec, chat_server, monkeypatch):
    provider = spec.partition(":")[0].upper()
    monkeypatch.delenv("TACTFUL_CHAT_KEY")
    monkeypatch.setenv(f"{provider}_API_KEY", KEY)
    with pytest.raises(FatalError, match="TACTFUL_CHAT_KEY"):
        open_chat_model(spec)
    assert KEY not in str(chat_server.received[0]["headers"])
    monkeypatch.setenv(f"{provider}_BASE_URL", chat_server.address)
    assert ask(open_chat_model(spec)) == "OK"


def test_answers_are_cached_by_model_and_without_the_key(spec, chat_server):
    chat_server.replies = [f"<think>Well...</think>\nYour key is {KEY}"]
    model = open_chat_model(spec)
    assert ask(model) == ask(pickle.loads(pickle.dumps(model))) == "Your key is [key]"
    assert len(chat_server.asked) == 1
    ask(open_chat_model(spec.replace("small", "org/other:8b")))
    assert len(chat_server.asked) == 2
    (file,) = (cache_folder() / "chat").iterdir()
    assert KEY.encode() not in file.read_bytes() + pickle.dumps(model)


def test_a_wrong_key_name_or_address_stops_at_once(spec, chat_server, monkeypatch, waits):
    with pytest.raises(FatalError, match=r"404 \(model: large\). Check the model's name"):
        open_chat_model(spec.replace("small", "large"))
    with pytest.raises(FatalError, match=r"404 .*the address"):
        open_chat_model(f"{spec}/elsewhere")
    with socket.socket() as silent, pytest.raises(FatalError, match="Cannot reach"):
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setattr(host, "_answered", set())
        open_chat_model(spec.replace(chat_server.address, f"http://127.0.0.1:{silent.getsockname()[1]}"))
    monkeypatch.setenv("TACTFUL_CHAT_KEY", "zq" + "x9")
    with pytest.raises(FatalError, match="Check the key in TACTFUL_CHAT_KEY") as raised:
        open_chat_model(spec)
    assert "zqx9" not in "".join(traceback.format_exception(raised.value))
    assert waits == []


def test_limits_and_passing_faults_are_waited_out(spec, chat_server, waits):
    chat_server.replies = [None, (503, {}), (429, {}, {"Retry-After": "1.5"}), (529, {}), "Done"]
    assert ask(open_chat_model(spec)) == "Done"
    assert waits == [1, 2, 1.5, 8]


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ((500, {}), "answered 500"),
        ((429, {"error": {"code": "insufficient_quota"}}), "quota is used up"),
        ((200, b"<html>"), "is not the chat API's"),
        ((200, {"choices": [{"message": {"content": 5}}], "content": 5}), "is not the chat API's"),
        ((200, b" " * 2_100_000), "over 2 MB"),
        ((307, b"", {"Location": "/elsewhere"}), "answered 307"),
    ],
    ids=range(6),
)
def test_a_failure_spoils_one_message_and_three_stop_the_run(spec, chat_server, reply, said):
    model, chat_server.replies = open_chat_model(spec), [reply]
    for error in (UnusableError, UnusableError, FatalError):
        with pytest.raises(error, match=said):
            ask(model)
    assert all("elsewhere" not in each["path"] for each in chat_server.received)
    chat_server.replies = ["Back"]
    assert ask(model) == "Back"


def test_a_silent_server_times_out(chat_server, monkeypatch):
    monkeypatch.setenv("TACTFUL_CHAT_TIMEOUT", "1")
    monkeypatch.setattr(host, "_WAITS_WHEN_FAILING", ())
    done = threading.Event()
    model, chat_server.replies = open_chat_model(chat_server.spec), [lambda body: done.wait(30) and None]
    with pytest.raises(UnusableError, match="no answer in 1 s"):
        ask(model)
    done.set()


def test_requests_overlap_up_to_the_limit(chat_server, monkeypatch):
    monkeypatch.setenv("TACTFUL_CHAT_REQUESTS", "2")
    inside, counts, pair = [], [], threading.Barrier(2)

    def reply(body):
        inside.append(body)
        pair.wait(30)
        time.sleep(0.05)
        counts.append(len(inside))
        inside.pop()
        return "OK"

    model, chat_server.replies = open_chat_model(chat_server.spec), [reply]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda n: ask(model, f"Note {n}"), range(6))) == ["OK"] * 6
    assert max(counts) == 2


def test_a_reasoning_model_gets_the_fields_and_the_room_that_it_needs(chat_server):
    def complaint(body):
        if "max_tokens" in body:
            return 400, {"error": {"message": "'max_tokens' is unsupported. Use 'max_completion_tokens'."}}
        return (400, {"error": {"message": "Unsupported: 'temperature'"}}) if "temperature" in body else None

    chat_server.complaint = complaint
    assert ask(open_chat_model(chat_server.spec)) == "OK"
    assert len(chat_server.asked) == 1
    assert chat_server.received[-1]["body"]["max_completion_tokens"] > 4000


def ended(spec, text, openai, anthropic):
    if spec.startswith("openai"):
        return 200, {"choices": [{"message": {"content": text}, "finish_reason": openai}]}
    return 200, {"content": [{"type": "text", "text": text}], "stop_reason": anthropic}


@pytest.mark.parametrize("thoughts", ["", "<think>So", "Okay, the user wants"])
def test_an_answer_cut_while_thinking_gets_more_room(spec, chat_server, thoughts):
    chat_server.replies = [ended(spec, thoughts, "length", "max_tokens"), f"{thoughts} it.</think>Done"]
    assert ask(open_chat_model(spec)) == "Done"
    assert [each["body"]["max_tokens"] for each in chat_server.received[1:]] == [50, 4050]


@pytest.mark.parametrize(
    ("reasons", "said", "requests"),
    [(("length", "max_tokens"), "cut off", 2), (("content_filter", "refusal"), "refused", 1)],
)
@pytest.mark.parametrize("text", ["", "Could you"])
def test_a_cut_or_refused_answer_is_neither_used_nor_kept(spec, chat_server, reasons, said, requests, text):
    model, chat_server.replies = open_chat_model(spec), [ended(spec, text, *reasons)]
    with pytest.raises(UnusableError, match=said):
        ask(model)
    assert len(chat_server.asked) == requests
    chat_server.replies = ["Whole"]
    assert ask(model) == "Whole"


def test_a_model_that_keeps_refusing_stops_the_run(chat_server):
    message = {"content": None, "refusal": "I can't help with that."}
    chat_server.replies = [(200, {"choices": [{"message": message, "finish_reason": "stop"}]})]
    model = open_chat_model(chat_server.spec)
    for error in [UnusableError] * 19 + [FatalError]:
        with pytest.raises(error, match="refused"):
            ask(model)


def test_vllms_full_context_is_no_request_to_rename_a_field(chat_server):
    def complaint(body):
        given = len(body["messages"][-1]["content"])
        asked = body.get("max_tokens") or body.get("max_completion_tokens") or 1
        said = (
            f"'max_tokens' or 'max_completion_tokens' is too large: {asked}. This model's maximum context "
            f"length is 2048 tokens and your request has {given} input tokens."
        )
        return (400, {"error": {"message": said}}) if given + asked > 2048 else None

    chat_server.complaint, model = complaint, open_chat_model(chat_server.spec)
    with pytest.raises(UnusableError, match="context length is 2048"):
        ask(model, "a" * 3000)
    assert ask(model, "a" * 2040) == ask(model, "Short") == "OK"
    assert chat_server.received[-1]["body"]["max_tokens"] == 50
    chat_server.replies = [ended("openai", "Let me think", "length", ""), "Thought"]
    assert ask(model, "Hard") == "Thought"


def test_azures_path_is_served(chat_server):
    assert ask(open_chat_model(f"{chat_server.spec}/openai/v1/")) == "OK"


def test_a_long_message_is_not_sent(chat_server):
    with pytest.raises(UnusableError, match="4,000 characters"):
        ask(open_chat_model(chat_server.spec), "a" * 4001)
    assert chat_server.asked == []
