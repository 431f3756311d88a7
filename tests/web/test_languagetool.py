import json

import language_tool_python
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactful.errors import TactfulError
from tactful.text.edits import Edit
from tactful.web.access import access_for
from tactful.web.annotated import Annotated
from tactful.web.app import build_app
from tactful.web.shelves import Shelves
from tests.web.test_guard import TOKEN, in_process

SWEARING = "Send me the damn report."


def corrected(text, match):
    """As a client in Java or JavaScript would."""
    units, start = text.encode("utf-16-le"), 2 * match["offset"]
    new = match["replacements"][0]["value"].encode("utf-16-le")
    return (units[:start] + new + units[start + 2 * match["length"] :]).decode("utf-16-le")


def matches(client, **form):
    return client.post("/v2/check", data={"language": "en-US", **form}).raise_for_status().json()["matches"]


def test_a_real_client_corrects_after_emoji(server, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with language_tool_python.LanguageTool("en-GB", remote_server=server.url) as tool:
        text = f"🎉🎉 Well done. {SWEARING} Thanks!"
        (match,) = tool.check(text)
        assert (match.category, match.rule_id, match.sentence) == ("TONE", "TACTFUL_RUDE", SWEARING)
        assert "damn" not in match.replacements[0] and "report" in tool.correct(text)
        assert tool.correct(text) == text.replace(SWEARING, tool.correct(SWEARING))
        tool.disabled_rules.add(match.rule_id)
        assert tool.check(text) == []


def test_markup_is_not_read_and_survives(client):
    pieces = [
        {"markup": "<p title='🎉 You idiot.'>"},
        {"text": "Hi 🎉"},
        {"markup": "<p>", "interpretAs": "\n\n"},
    ]
    pieces += [
        {"text": "Send me the damn "},
        {"markup": "<b>"},
        {"text": "report"},
        {"markup": "</b>"},
        {"text": "."},
    ]
    whole = "".join(piece.get("text") or piece["markup"] for piece in pieces)
    (match,), (plain,) = (
        matches(client, data=json.dumps({"annotation": pieces})),
        matches(client, text=SWEARING),
    )
    sentence = corrected(SWEARING, plain).replace("report", "<b>report</b>")
    assert corrected(whole, match) == f"<p title='🎉 You idiot.'>Hi 🎉<p>{sentence}"


@pytest.mark.parametrize(
    ("form", "count"),
    [
        ({"language": "auto"}, 1),
        ({"language": "de-DE"}, 0),
        ({"disabledCategories": "TYPOS,TONE"}, 0),
        ({"enabledOnly": "true", "enabledRules": "OTHER"}, 0),
        ({"enabledOnly": "true", "enabledCategories": "TONE"}, 1),
    ],
    ids=str,
)
def test_the_protocols_switches(client, form, count):
    assert len(matches(client, text=SWEARING, **form)) == count


@pytest.mark.parametrize(
    "form",
    [{}, {"text": "a", "data": "{}"}, {"data": "{"}, {"data": '{"annotation": 1}'}, {"text": "a" * 100_001}],
)
def test_a_bad_request_names_its_cause(client, form):
    reply = client.post("/v2/check", data=form)
    assert reply.status_code == 400 and "text" in reply.json()["error"]


def test_half_an_emoji_keeps_its_place(client):
    text = f"Well done \ud83c. {SWEARING}"
    (match,) = matches(client, data=json.dumps({"text": text}))
    assert match["offset"] >= text.index("Send")


def test_only_an_allowed_origin_gets_in_and_only_here():
    access = access_for("localhost", TOKEN, ["app://obsidian.md", "moz-extension://*"])
    app = build_app(Shelves.load(), access)

    def ask(origin, route="/v2/check", method="POST", key=TOKEN):
        form = {"text": "", "apiKey": key}
        reply = in_process(app, method, f"http://localhost{route}", data=form, headers={"Origin": origin})
        return reply.status_code, reply.headers.get("access-control-allow-origin") == origin

    assert ask("app://obsidian.md") == ask("moz-extension://1234-abcd") == (200, True)
    assert ask("app://obsidian.md", method="OPTIONS") == (204, True)
    assert ask("app://obsidian.md", key="wrong") == (401, True)
    assert ask("app://obsidian.md", method="GET") == (405, True)
    assert ask("https://site.example") == ask("app://obsidian.md", "/v1/score") == (403, False)


@pytest.mark.parametrize("origin", ["*", "null", "https://*", "https://site.example/page"])
def test_an_origin_must_be_one_origin(origin):
    with pytest.raises(TactfulError, match="not one origin"):
        access_for("localhost", None, [origin])


@given(st.lists(st.text("ab🎉", min_size=1), min_size=1), st.data())
def test_any_edit_keeps_every_tag(words, data):
    pieces = [piece for word in words for piece in ({"markup": "<i>"}, {"text": word})]
    text = Annotated.of_data(json.dumps({"annotation": pieces}))
    start, end = sorted(data.draw(st.integers(0, len(text.plain))) for _ in range(2))
    first, stop = text.span(0, len(text.plain))
    whole = (
        text.whole[:first] + text.edited(0, len(text.plain), [Edit(start, end, "X", "")]) + text.whole[stop:]
    )
    assert whole.count("<i>") == len(words)
    assert whole.replace("<i>", "") == f"{text.plain[:start]}X{text.plain[end:]}"
