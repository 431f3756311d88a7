"""`tactful lsp`, with pytest-lsp as the client, and with a real editor."""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.workspace import PositionCodec

from tactful.checking.settings import Settings
from tactful.integrations.language_server.buffers import Buffer
from tactful.integrations.language_server.positions import Positions
from tactful.integrations.language_server.reviews import Review

SWEARING = "Send me the damn report."
INSULT = "You are an idiot."
in_session = pytest.mark.asyncio(loop_scope="module")


@pytest_lsp.fixture(
    scope="module",
    loop_scope="module",
    config=pytest_lsp.ClientServerConfig(server_command=[sys.executable, "-m", "tactful", "lsp"]),
)
async def client(lsp_client: pytest_lsp.LanguageClient):
    await lsp_client.initialize_session(
        types.InitializeParams(pytest_lsp.client_capabilities("visual-studio-code"))
    )
    yield
    await lsp_client.shutdown_session()


async def published(client, uri, send):
    client.diagnostics.pop(uri, None)
    send()
    async with asyncio.timeout(120):
        while uri not in client.diagnostics:
            await asyncio.sleep(0.01)
    return list(client.diagnostics[uri])


def opened(client, uri, text, language="plaintext"):
    params = types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, language, 1, text))
    return published(client, uri, lambda: client.text_document_did_open(params))


def typed(client, uri, *texts):
    def send():
        for number, text in enumerate(texts, 2):
            document = types.VersionedTextDocumentIdentifier(number, uri)
            changes = [types.TextDocumentContentChangeWholeDocument(text)]
            client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))

    return published(client, uri, send)


def fixes(client, uri, place, trigger):
    context = types.CodeActionContext([], trigger_kind=trigger)
    return client.text_document_code_action_async(
        types.CodeActionParams(types.TextDocumentIdentifier(uri), place, context)
    )


def byte_at(text, position):
    lines = re.split(r"(?<=\n)", text)
    return len("".join(lines[: position.line]).encode("utf-16-le")) + 2 * position.character


def words(text, place):
    return text.encode("utf-16-le")[byte_at(text, place.start) : byte_at(text, place.end)].decode("utf-16-le")


def fixed(text, action):
    units = text.encode("utf-16-le")
    for edit in reversed(action.edit.document_changes[0].edits):
        start, end = byte_at(text, edit.range.start), byte_at(text, edit.range.end)
        units = units[:start] + edit.new_text.encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le")


@in_session
async def test_a_finding_its_hover_and_its_fix_after_emoji(client, tmp_path):
    uri, kept = (tmp_path / "my notes.md").as_uri(), f"# A\u2028B\r\n\r\n    {INSULT}\r\n\r\n🎉🎉 Well done. "
    text = kept + SWEARING
    (found,) = await opened(client, uri, text, "markdown")
    assert (
        "damn" in words(text, found.range) and words(text, found.range) in SWEARING and found.code == "rude"
    )
    hover = await client.text_document_hover_async(
        types.HoverParams(types.TextDocumentIdentifier(uri), found.range.start)
    )
    for trigger in types.CodeActionTriggerKind:
        action = (await fixes(client, uri, found.range, trigger))[-1]
        assert found.message in hover.contents.value and action.title in hover.contents.value
        assert f'Change to "{fixed(text, action).removeprefix(kept)}"' == action.title
    assert await typed(client, uri, fixed(text, action)) == []


@in_session
async def test_moving_the_cursor_only_offers_to_reword(client):
    (found, *_) = await opened(client, "untitled:One", INSULT)
    (offer,) = await fixes(client, "untitled:One", found.range, types.CodeActionTriggerKind.Automatic)
    assert (offer.title, offer.edit) == ("Reword this sentence", None)
    client.messages.clear()
    resolved = await client.code_action_resolve_async(offer)
    assert resolved.edit or "no safe wording" in client.messages[-1].message


@in_session
async def test_a_commit_message_is_read_without_gits_own_lines(client, tmp_path):
    text = f"Fix the login page\n\n{SWEARING}\n\n# {INSULT}\n# ------------ >8 ------------\n+{INSULT}\n"
    found = await opened(client, (tmp_path / "COMMIT_EDITMSG").as_uri(), text, "gitcommit")
    assert [each.range.start.line for each in found] == [2]


@in_session
async def test_checks_settings_and_ignore_comments(client, tmp_path):
    settings, uri = tmp_path / ".tactful.toml", (tmp_path / "docs/a.md").as_uri()
    settings.write_text('exclude = ["old"]\n[style]\nforbid = ["synergy"]\n')
    assert await opened(client, (tmp_path / "old/a.md").as_uri(), SWEARING) == []
    found = await opened(client, uri, f"<!-- tactful: ignore -->\n\n{SWEARING}\n\nWe like synergy.")
    assert [each.code for each in found] == ["forbid"]
    settings.write_text("alow = []")
    assert await typed(client, uri, SWEARING) == [] and "'allow'" in client.messages[-1].message


@in_session
async def test_json_in_mid_edit_and_a_closed_document(client, tmp_path):
    uri = (tmp_path / "replies.json").as_uri()
    assert await opened(client, uri, f'{{"a": "{SWEARING}', "json") == []
    assert len(await typed(client, uri, f'{{"a": "{SWEARING}"}}')) == 1
    closing = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
    assert await published(client, uri, lambda: client.text_document_did_close(closing)) == []


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 6), ("utf-16", 3), ("utf-32", 2)])
def test_columns_are_in_the_editors_units(encoding, column):
    assert Positions("a\r🎉éb", PositionCodec(encoding)).range(4, 5).start == types.Position(1, column)


def test_a_keystroke_reads_one_paragraph_and_mends_nothing(monkeypatch):
    from tactful.checking import documents, judging

    def diagnostics(text):
        buffer = Buffer(text, Path("a.md"), "markdown", Settings())
        return Review("file:///a.md", 1, buffer, Positions(text, PositionCodec()), False).diagnostics()

    monkeypatch.delattr(documents, "mended")
    text = f"{SWEARING}\n\nThe build is green.\n\nIt ships today"
    assert diagnostics(text)
    judged, real = [], judging.breaches_in
    monkeypatch.setattr(judging, "breaches_in", lambda speech: judged.append(speech.text) or real(speech))
    assert diagnostics(f"{text}!") and judged == ["It ships today!"]


@pytest.mark.needs_program("nvim")
def test_in_neovim(tmp_path):
    file, script = tmp_path / "note.md", Path(__file__).with_name("neovim.lua")
    file.write_text("# Notes\n")
    own = dict.fromkeys(("XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"), str(tmp_path))
    done = subprocess.run(
        ["nvim", "--headless", "--clean", "-n", file, "-c", f"luafile {script}"],
        env={**os.environ, **own, "PYTHON": sys.executable, "TYPED": f"🎉 Well done. {SWEARING}"},
        cwd=tmp_path,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=240,
        check=False,
    )
    assert done.returncode == 0 and "damn" in done.stdout and done.stdout in SWEARING, done.stderr
    assert re.fullmatch(
        r"# Notes\n🎉 Well done\. [\w ]+ me the report[.?]\n", file.read_text(encoding="utf-8")
    )
