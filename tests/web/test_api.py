import json
import re
from pathlib import Path

import pytest

import tactful
from tactful.text.message import MAX_CHARACTERS
from tactful.web import limits

TEXTS = ["👩‍👩‍👧 Send me the <b>report</b>.\r\nThanks!", "", "Could you please check my café order?"]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("score", {"reader": "generous"}),
        ("rewrite", {"to": "very-polite", "alternatives": 2, "formality": "formal", "keep": "check"}),
        ("restyle", {"style": "minimal", "steps": 2, "seed": 3}),
    ],
)
def test_records_are_the_command_lines(client, run_tactful, command, options):
    flags = [f"--{name}={value}" for name, value in options.items()]
    lines = "".join(json.dumps({"text": text}) + "\n" for text in TEXTS)
    printed = run_tactful(command, *flags, "--input-format=jsonl", "--format=jsonl", stdin=lines).stdout
    records = [json.loads(line) for line in printed.splitlines()]
    assert client.post(f"/v1/{command}", json={"texts": TEXTS, **options}).json() == {"results": records}
    assert client.post(f"/v1/{command}", json={"text": TEXTS[0], **options}).json() == records[0]


@pytest.mark.parametrize(
    ("field", "name"),
    [("sender", "manager"), ("receiver", "manager"), ("channel", "pager"), ("domain", "shop")],
)
def test_the_operators_files_by_name_or_inline(client, server, field, name):
    file, text = server.folder / f"{name}.json", "Send me the report. Thanks!"
    expected = {"text": text, **tactful.rewrite(text, **{field: file}).to_record()}
    assert expected != client.post("/v1/rewrite", json={"text": text}).json()
    for given in (name, json.loads(file.read_text())):
        assert client.post("/v1/rewrite", json={"text": text, field: given}).json() == expected


def test_a_turn_of_a_conversation(client):
    text, turn = "Send me the receipt.", {"history": ["Hi! Thanks!"], "prompt": "Where is my refund?"}
    record = client.post("/v1/rewrite", json={"text": text, "to": "very-polite", **turn}).json()
    assert record["rewrite"] == tactful.rewrite(text, "very-polite", **turn).rewrite
    assert record["rewrite"] != tactful.rewrite(text, "very-polite").rewrite


@pytest.mark.parametrize(
    ("route", "field", "name"),
    [
        ("score", "reader", "manager"),
        ("rewrite", "sender", "manager"),
        ("rewrite", "receiver", "manager"),
        ("rewrite", "channel", "pager"),
        ("rewrite", "domain", "shop"),
    ],
)
def test_a_path_is_never_opened(client, server, route, field, name):
    for path in (f"{name}.json", str(server.folder / f"{name}.json")):
        reply = client.post(f"/v1/{route}", json={"text": "Hi", field: path})
        assert reply.status_code == 422 and "The server has no" in reply.json()["error"]


def test_only_a_shipped_engine_can_be_named(client):
    body = {"text": "The totals is missing from the report. Send the plan."}
    quick = client.post("/v1/rewrite", json=body | {"engine": "edits"}).json()
    assert {edit["kind"] for edit in quick["edits"]} == {"marker"}
    for engine in ("openai:some-model", "some/folder"):
        assert client.post("/v1/rewrite", json=body | {"engine": engine}).status_code == 422


@pytest.mark.parametrize("field", ["translator", "verify", "planner", "examples", "model"])
def test_options_that_reach_outside_do_not_exist(client, field):
    for route, needed in [("score", {}), ("rewrite", {}), ("restyle", {"style": "minimal"})]:
        reply = client.post(f"/v1/{route}", json={"text": "Hi", field: "x", **needed})
        assert reply.status_code == 422 and f"no field named '{field}'" in reply.json()["error"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "must be a JSON object"),
        (b"[]", "must be a JSON object"),
        (b'{"text": ', "not valid JSON"),
        (b'{"text": "caf\xe9"}', "UTF-8"),
        (b"[" * 100_000, "not valid JSON"),
        (b'{"text": "Hi", "to": NaN}', "not a level"),
        (b'{"text": "Hi", "to": 1' + b"0" * 400 + b"}", "'to'"),
        ({}, "either 'text'"),
        ({"text": "Hi", "texts": []}, "either 'text'"),
        ({"text": 5}, "'text'"),
        ({"text": "\ud83d"}, "half an emoji"),
        ({"text": "a" * (MAX_CHARACTERS + 1)}, str(MAX_CHARACTERS)),
        ({"texts": ["Hi"] * (limits.BATCH + 1)}, f"at most {limits.BATCH}"),
        ({"texts": ["Hi", None]}, "'texts.1'"),
        ({"text": "Hi", "to": "rude"}, "not a level"),
        ({"text": "Hi", "to": True}, "name of a level"),
        ({"text": "Hi", "sender": {}}, "reader is damaged"),
        ({"text": "Hi", "sender": {"intercept": 0, "offsets": {"\ud83d": 1}}}, "no strategy"),
        ({"text": "Hi", "channel": {"at_risk": ["\ud83d"]}}, "no strategy"),
        ({"text": "Hi", "channel": 3}, "a name, or the JSON"),
        ({"text": "Hi", "domain": {"phrases": 3}}, "'phrases'"),
        ({"text": "Hi", "domain": {"keep": ["\ud83d"]}}, "half an emoji"),
        ({"text": "Hi", "channel": {"at_risk": ["x" * 100_000]}}, "Choose from"),
        ({"texts": [], "avoid": ["Bowing"]}, "no strategy"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_requests_are_told_the_cause(client, body, cause):
    reply = client.post("/v1/rewrite", content=body if isinstance(body, bytes) else json.dumps(body))
    assert reply.status_code == 422 and cause in reply.json()["error"]
    assert len(reply.content) < 1100


def test_half_an_emoji_in_a_phrase_that_would_be_used(client):
    domain = {"phrases": [{"text": "Great \ud83d,", "place": "start", "turns": ["answer"]}]}
    body = {"text": "The red jacket costs $40.", "to": "very-polite", "domain": domain}
    assert client.post("/v1/rewrite", content=json.dumps(body)).status_code == 422


@pytest.mark.parametrize("route", ["score", "rewrite", "restyle"])
def test_null_is_the_same_as_no_field(client, route):
    fields = client.get("/openapi.json").json()["components"]["schemas"][f"{route.title()}Request"]
    body = {"text": "Could you send it?", **({"style": "minimal"} if route == "restyle" else {})}
    plain, nulled = (
        client.post(f"/v1/{route}", json=each) for each in (body, dict.fromkeys(fields["properties"]) | body)
    )
    assert nulled.status_code == 200 and nulled.json() == plain.json()


def test_remedies_name_fields_and_not_flags(client):
    assert "'like'" in client.post("/v1/restyle", json={"text": "hi", "style": "match"}).json()["error"]


def test_a_body_over_the_limit_whether_declared_or_not(client):
    for content in (b" " * (limits.BODY_BYTES + 1), iter([b" " * limits.BODY_BYTES, b" "])):
        reply = client.post("/v1/score", content=content)
        assert reply.status_code == 413 and f"{limits.BODY_BYTES:,}" in reply.json()["error"]


def test_a_full_batch_keeps_its_order(client):
    texts = [f"Thanks {number}" for number in range(limits.BATCH)]
    results = client.post("/v1/score", json={"texts": texts, "only": "strategies"}).json()["results"]
    assert [record["text"] for record in results] == texts
    assert results[0].keys() == {"text", "strategies", "markers", "warnings", "skipped"}


def test_health_and_the_promised_routes(client):
    assert client.get("/health").json()["status"] == "ok" and client.head("/health").status_code == 200
    routes = client.get("/openapi.json").json()["paths"]
    assert routes.keys() == {"/v1/score", "/v1/rewrite", "/v1/restyle", "/v1/check", "/health"}
    assert [client.get(route).status_code for route in ("/v1/score", "/docs", "/static/x")] == [405, 404, 404]


def test_messages_are_neither_logged_nor_stored(client, server):
    for options in ({}, {"to": "wrong"}):
        client.post("/v1/rewrite?xylophone", json={"text": "Send the xylophone.", **options})
    files = [file for file in server.folder.rglob("*") if file.is_file()]
    assert server.log in files and not [file for file in files if b"xylophone" in file.read_bytes()]


def test_the_guides_examples(client):
    guide = (Path(__file__).parents[2] / "docs/http.md").read_text(encoding="utf-8")
    examples = re.findall(r"curl localhost:8000(\S+) -d '(.*)'", guide)
    form = {"Content-Type": "application/x-www-form-urlencoded"}  # As curl sends it.
    assert {client.post(route, content=body, headers=form).status_code for route, body in examples} == {200}


@pytest.mark.parametrize("route", ["/v1/score", "/v1/rewrite"])
def test_everything_can_be_read(client, route):
    body = {"text": "No.\n\n> Send it."}
    assert client.post(route, json=body).json()["skipped"] == [{"start": 5, "end": 15, "kind": "quote"}]
    assert client.post(route, json=body | {"read_all": True}).json()["skipped"] == []
