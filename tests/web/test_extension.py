"""The extension as it is shipped, in real Chromium, against the real server and real editors."""

import json
import os
import socket
import threading
import tomllib
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

import tactful
from tactful.web.pairing import EXTENSION
from tests.web.browser import button, chromium

pytestmark = pytest.mark.needs_program("chromium")
SITE = Path(__file__).with_name("site")
PROJECT = Path(__file__).parents[2] / "pyproject.toml"
ORDER = "Send me the report by Friday."


class Site(SimpleHTTPRequestHandler):
    """It also plays some other program on Tactful's port, one that takes any request."""

    def do_POST(self):
        self.server.posted.append(f"{self.headers}{self.rfile.read(int(self.headers['Content-Length']))}")
        self.send_response(200)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.end_headers()
        self.wfile.write(b'{"proof": "made up"}')

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def site():
    if not (SITE / "node_modules").is_dir():
        stop = pytest.fail if os.environ.get("TACTFUL_NO_SKIPS") else pytest.skip
        stop("needs real editors: run `npm install --no-package-lock` in tests/web/site")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Site, directory=SITE)) as running:
        running.posted = []
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture(scope="module")
def browser(site, server, tmp_path_factory):
    with ExitStack() as stack:
        # Without this, Playwright does not see an extension's popup.
        stack.enter_context(pytest.MonkeyPatch.context()).setenv("PW_CHROMIUM_ATTACH_TO_OTHER", "1")
        playwright = stack.enter_context(sync_playwright())
        context = playwright.chromium.launch_persistent_context(
            tmp_path_factory.mktemp("profile"),
            ignore_default_args=["--disable-extensions"],
            no_viewport=True,
            **chromium("--enable-unsafe-extension-debugging"),
        )
        context.set_default_timeout(60_000)
        control, (page,) = context.browser.new_browser_cdp_session(), context.pages
        extension = control.send("Extensions.loadUnpacked", {"path": str(EXTENSION)})["id"]
        page.goto(f"http://127.0.0.1:{site.server_port}/")
        (tab,) = control.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]

        def ask():
            """What the shortcut does: it lends the extension the tab, and opens the popup."""
            with context.expect_page() as opened:
                control.send("Extensions.triggerAction", {"id": extension, "targetId": tab["targetId"]})
            return opened.value

        popup = ask()
        pair(popup, server.pairing.token(), server.port)
        expect(popup.get_by_role("alert")).to_contain_text("Click in a text field")
        popup.close()
        yield SimpleNamespace(page=page, ask=ask)
        context.close()


def pair(popup, token, port):
    popup.get_by_label("Token").fill(token)
    popup.get_by_label("Port").fill(str(port))
    button(popup, "Pair").click()


def accept(popup):
    """The popup closes only if the field then holds the rewrite."""
    with popup.expect_event("close"):
        button(popup, "Accept").click()


def test_a_selection_in_a_text_area_and_its_undo(browser):
    box, kept = browser.page.locator("#plain"), "Fix the 🎉 logo.\n"
    box.fill(kept + "🎉 Done. " + ORDER)
    box.evaluate("box => box.setSelectionRange(box.value.indexOf('\\n') + 1, box.value.length)")
    popup = browser.ask()
    result = tactful.rewrite("🎉 Done. " + ORDER)
    expect(popup.locator("#tone")).to_contain_text("Your selection comes across as")
    expect(popup.get_by_role("list", name="Edits")).to_contain_text(result.edits[0].reasons[0])
    accept(popup)
    expect(box).to_have_value(kept + result.rewrite)
    browser.page.keyboard.press("ControlOrMeta+z")
    expect(box).to_have_value(kept + result.text)


def test_react_sees_the_change(browser):
    browser.page.locator("#react textarea").fill(ORDER)
    accept(browser.ask())
    expect(browser.page.locator("#react output")).to_have_text(tactful.rewrite(ORDER).rewrite)


@pytest.mark.parametrize("editor", ["#rich", "#quill .ql-editor"])
def test_formatting_survives_and_undo_restores_it(browser, editor):
    page, field = browser.page, browser.page.locator(editor)
    html = '<p>Send me the <strong>report</strong> by <a href="/day">Friday</a>.</p>'
    field.evaluate("(field, html) => { field.innerHTML = html + '<blockquote>Fix it.</blockquote>'; }", html)
    page.evaluate("() => { quill.update(); quill.history.clear(); }")
    field.locator("strong").click()
    before = field.inner_html()
    accept(browser.ask())
    expect(field.locator("p")).to_have_text(tactful.rewrite(ORDER).rewrite)
    expect(field.locator("strong, a, blockquote")).to_have_text(["report", "Friday", "Fix it."])
    for _ in tactful.rewrite(ORDER).edits:
        if field.inner_html() != before:
            page.keyboard.press("ControlOrMeta+z")
    assert field.inner_html() == before


def test_text_that_changed_meanwhile_is_left_alone(browser):
    box = browser.page.locator("#plain")
    box.fill(ORDER)
    popup = browser.ask()
    expect(button(popup, "Accept")).to_be_enabled()
    box.evaluate("box => { box.value = 'Something else.'; }")
    button(popup, "Accept").click()
    expect(popup.get_by_role("alert")).to_contain_text("has changed")
    expect(box).to_have_value("Something else.")
    popup.close()


@pytest.mark.parametrize("field", ["#password", "#shown"])
def test_a_password_is_never_read(browser, field):
    browser.page.locator(field).focus()
    popup = browser.ask()
    expect(popup.get_by_role("alert")).to_contain_text("never reads a password")
    assert "xylophone" not in popup.content()
    popup.close()


def test_only_the_users_own_server_gets_the_text(browser, server, site):
    browser.page.locator("#plain").fill(ORDER)
    popup, token = browser.ask(), server.pairing.token()
    expect(button(popup, "Accept")).to_be_enabled()
    button(popup, "Pairing").click()
    pair(popup, token, site.server_port)
    expect(popup.get_by_role("alert")).to_contain_text("does not know this token")
    assert site.posted and not any(token in each or "report" in each for each in site.posted)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        pair(popup, token, silent.getsockname()[1])
        expect(popup.get_by_role("alert")).to_contain_text("Start it in a terminal with “tactful serve")
    button(popup, "Pairing").click()
    pair(popup, token, server.port)
    expect(button(popup, "Accept")).to_be_enabled()
    popup.close()


def test_the_site_itself_cannot_call_the_server_even_with_the_token(browser, server):
    call = """([url, token]) => fetch(url, {method: "POST", body: '{"text": "Hi"}',
        headers: {Authorization: `Bearer ${token}`}}).then(() => "answered", () => "refused")"""
    assert browser.page.evaluate(call, [f"{server.url}/v1/score", server.pairing.token()]) == "refused"


def test_the_manifest_asks_for_no_site():
    manifest = json.loads((EXTENSION / "manifest.json").read_text())
    assert manifest["permissions"] == ["activeTab", "contextMenus", "scripting", "storage"]
    assert not {"host_permissions", "content_scripts", "web_accessible_resources"} & manifest.keys()
    assert manifest["version"] == tomllib.loads(PROJECT.read_text())["project"]["version"]
