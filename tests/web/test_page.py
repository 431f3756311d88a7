"""The page, in real Chromium against the real server."""

import json
import re

import pytest
from playwright.sync_api import expect, sync_playwright

import tactful
from tactful.measure import questionnaire
from tactful.measure.reader_files import load_reader
from tests.web.browser import button, chromium

pytestmark = pytest.mark.needs_program("chromium")
TWO_ORDERS = "Send me the Q3 report by 5pm. You need to fix the totals before Friday."


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(**chromium())
        context = launched.new_context(permissions=["clipboard-read", "clipboard-write"])
        context.set_default_timeout(60_000)
        yield context
        launched.close()


@pytest.fixture
def page(browser, server):
    """No test may see a script fail, the policy broken, or a request leave the machine."""
    opened, faults = browser.new_page(), []
    opened.on("pageerror", faults.append)
    opened.on("console", lambda line: "Failed to load" in line.text or faults.append(line.text))
    opened.on(
        "request", lambda sent: re.match(r"(blob:)?http://127\.0\.0\.1:", sent.url) or faults.append(sent)
    )
    opened.goto(server.url)
    expect(opened.get_by_role("radio")).to_have_count(7)
    yield opened
    opened.close()
    assert faults == []


def write(page, text):
    page.get_by_role("textbox", name="Your message").fill(text)
    expect(button(page, "Copy")).to_be_enabled()


def aim(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def drop(page, target, name, content):
    make = (
        "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d; }"
    )
    page.locator(target).first.dispatch_event(
        "drop", {"dataTransfer": page.evaluate_handle(make, [name, content])}
    )


def asks_before_leaving(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def copied(page):
    page.locator("#copy").click()
    expect(page.locator("#copy")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def expect_meter(page, name, value):
    meter = page.get_by_role("meter", name=name, exact=True)
    expect(meter).to_have_attribute("aria-valuenow", f"{value:g}")


def text_file(name, *lines):
    return {"name": name, "mimeType": "text/plain", "buffer": "\n".join(lines).encode()}


def test_markers_meters_and_edits_stay_in_place_after_emoji(page):
    text = "Well done 👩‍👩‍👧🎉.\n\nSend me the 𝒜 report. Thanks!"
    score, result = tactful.score(text), tactful.rewrite(text, "very-polite")
    aim(page, "Very polite")
    write(page, text)
    expect(page.locator("#highlights .sentence")).to_have_text(
        [text[s.start : s.end] for s in score.sentences]
    )
    expect(page.locator("#highlights mark").last).to_have_text("Thanks")
    expect(page.locator("#markers")).to_contain_text("Thanks")
    expect_meter(page, "Politeness", score.politeness)
    expect_meter(page, "Clarity", score.rubric.clarity)
    assert result.edits and copied(page) == result.rewrite


def test_highlights_wrap_as_the_text_does(page):
    write(page, "Thanks 🎉\tfor a" + "n" * 90 + "   \n" + "Send it, you must. " * 30 + "\n\n")
    for width in (1280, 320):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.locator("#message").evaluate("box => box.scrollHeight - box.clientHeight") == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_markup_stays_text(page):
    text = 'Send me the report. <img src=x onerror="document.title=1"><script>alert(1)</script> &amp;'
    write(page, text)
    expect(page.locator("#highlights")).to_have_text(text)
    expect(page.locator("#diff")).to_contain_text("<script>alert(1)</script> &amp;")
    assert page.locator("main img, main script").count() == 0 and page.title() == "Tactful"


def test_a_slow_reply_does_not_replace_a_newer_one(page):
    # Replies to the first message are held back even though their requests are aborted.
    page.evaluate(
        """() => {
            const real = fetch;
            window.held = [];
            window.fetch = async (route, options) => {
                const content = await (await real(route, { ...options, signal: null })).json();
                if (options.body.includes("idiot")) await new Promise((release) => held.push(release));
                return { ok: true, status: 200, json: async () => content };
            };
        }"""
    )
    page.locator("#message").fill("Fix it, you idiot.")
    page.evaluate("async () => { while (held.length < 2) await new Promise((go) => setTimeout(go, 50)); }")
    newer = "Thank you so much!"
    write(page, newer)
    expect_meter(page, "Politeness", tactful.score(newer).politeness)
    shown = page.locator("#write-view").inner_html()
    page.evaluate("async () => { held.forEach((go) => go()); await new Promise((go) => setTimeout(go)); }")
    assert page.locator("#write-view").inner_html() == shown and copied(page) == newer


def test_reject_an_edit_by_keyboard_and_undo(page):
    write(page, TWO_ORDERS)
    whole = copied(page)
    first = page.get_by_role("list", name="Edits").get_by_role("checkbox").first
    first.press("Space")
    rest = copied(page)
    expect(page.locator("#verdict")).not_to_contain_text("Checking")
    assert rest.startswith("Send me the Q3 report by 5pm. ") and rest not in (whole, TWO_ORDERS)
    expect(page.locator("#outcome")).to_contain_text(
        re.compile(f"→ .?{abs(tactful.score(rest).politeness):.2f}")
    )
    button(page, "Use as my message").press("Enter")
    expect(page.locator("#message")).to_have_value(rest)
    button(page, "Undo").click()
    expect(page.locator("#message")).to_have_value(TWO_ORDERS)
    expect(first).not_to_be_checked()
    button(page, "Undo").click()
    expect(first).to_be_checked()
    assert copied(page) == whole


def test_a_refusal_lasts_while_its_sentence_does(page):
    write(page, TWO_ORDERS)
    first = page.get_by_role("list", name="Edits").get_by_role("checkbox").first
    first.uncheck()
    write(page, f"{TWO_ORDERS} ")
    expect(first).not_to_be_checked()
    for name in ("Direct", "Polite"):
        aim(page, name)
        expect(button(page, "Copy")).to_be_enabled()
    assert copied(page).startswith("Send me the Q3 report by 5pm. ")
    write(page, TWO_ORDERS.replace("Q3", "Q4"))
    expect(first).to_be_checked()


def test_ctrl_c_copies_the_rewrite_alone_and_a_draft_is_not_left_silently(page):
    assert not asks_before_leaving(page)
    write(page, TWO_ORDERS)
    page.locator("#diff").select_text()
    page.keyboard.press("ControlOrMeta+c")
    assert page.evaluate("navigator.clipboard.readText()") == tactful.rewrite(TWO_ORDERS).rewrite
    assert asks_before_leaving(page)


def test_each_aim_stands_alone(page):
    text = "hey, sorry to bother you, but could you maybe send me the plan tmrw?"
    write(page, text)
    for name, options in [("Firm", {"to": "firm"}), ("Formal", {"formality": "formal"})]:
        aim(page, name)
        result = tactful.rewrite(text, **options)
        assert result.edits and copied(page) == result.rewrite
    expect(page.locator(".move", has_text="Formality")).to_contain_text(
        re.compile(f"→ .?{abs(result.formality_after):.2f}")
    )
    aim(page, "Direct")
    direct = copied(page)
    page.locator("#versions button").first.click()
    assert copied(page) not in (direct, text)


def test_a_sting_is_marked_and_holds_the_message_back(page):
    text = "🎉🎉 Thanks for the plan. You are an idiot."
    (sting,) = tactful.score(text).stings
    write(page, text)
    expect(page.locator("#highlights .sentence.rude mark.rude")).to_have_text(text[sting.start : sting.end])
    expect(page.locator("#markers")).to_contain_text(sting.reason)
    for box in page.get_by_role("list", name="Edits").get_by_role("checkbox").all():
        box.uncheck()
    expect(page.locator("#verdict")).to_contain_text("Look at this sentence")
    button(page, "Show me").click()
    selected = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    assert page.locator("#message").evaluate(selected) == text[sting.start : sting.end]
    write(page, "Thanks for the plan!")
    expect(page.locator("#verdict")).to_have_text("Ready to send as it is")


def test_text_that_was_not_read_is_dimmed_until_asked_for(page):
    write(page, "Thanks, will do.\n\n> Send me the damn plan.")
    expect(page.locator("#highlights .skipped")).to_contain_text("Send me the damn plan.")
    page.get_by_label("Read quotes").check()
    expect(page.locator("#highlights .skipped")).to_have_count(0)
    expect(page.locator("#highlights .sentence").last).to_contain_text("damn")


def test_a_click_on_a_sentence_offers_wordings_for_it_alone(page):
    write(page, "Done 🎉. Send me the plan. It is late.")
    page.locator("#highlights mark", has_text="Send").click(force=True)
    option = page.locator("#wordings-list button span").first
    wording = option.inner_text()
    option.click()
    expect(page.locator("#message")).to_have_value(f"Done 🎉. {wording} It is late.")
    assert "plan" in wording and "Thank" not in wording
    button(page, "Undo").click()
    expect(page.locator("#message")).to_have_value("Done 🎉. Send me the plan. It is late.")


@pytest.mark.parametrize(("after", "said"), [(0.9, "overshoots: it is politer"), (0.0, "still less polite")])
def test_a_miss_is_told_by_its_side(page, after, said):
    version = {"status": "closest", "after": after, "choices": [[]]}
    suggestion = {"before": -0.5, "target": 0.4, "warnings": [], "versions": [version]}
    call = "async (own) => (await import('./static/suggestion.js')).shortfall(own, 'what you meant')"
    assert said in page.evaluate(call, {"suggestion": suggestion, "version": 0, "rejected": []})


def test_what_was_meant_beside_what_is_perceived(page, server):
    text = "Hi, could you please send me the report?"
    write(page, text)
    page.get_by_label("Translation").select_option("english-chinese")
    page.locator("#audience-file").set_input_files(text_file("notes.json", "not a reader"))
    expect(page.locator("#audience-problem")).to_contain_text("notes.json is not a reader")
    drop(page, "#audience-card", "manager.json", '{"intercept": 0.5, "offsets": {}}')
    expect(page.locator("#receiver")).to_have_value("manager (2)")
    drop(page, "#audience-card", "manager.json", (server.folder / "manager.json").read_text())
    expect(page.locator("#receiver")).to_have_value("manager (3)")
    result = tactful.rewrite(text, channel="english-chinese", receiver=server.folder / "manager.json")
    expect_meter(page, "What you meant", result.target)
    expect_meter(page, "What they will perceive", result.before)
    expect_meter(page, "With the rewrite", result.after)
    expect(page.locator("#at-risk")).to_contain_text("“could you”")


def test_the_questionnaire_gives_a_reader_file(page):
    page.get_by_role("link", name="Make a reader").click()
    expect(page.locator("#question")).to_be_visible()
    assert not asks_before_leaving(page)
    button(page, "Skip").click()
    button(page, "1, very rude").dblclick()
    button(page, "Back").click()
    button(page, "Skip").click()
    expect(page.locator("#question")).to_have_text(questionnaire.choose_messages()[2])
    assert asks_before_leaving(page)
    page.keyboard.type("1" * (questionnaire.LENGTH - 2))
    expect(page.locator("#result-summary")).to_contain_text("harsher")
    page.get_by_label("Name").fill("Ana/M")
    with page.expect_download() as download:
        button(page, "Download").click()
    reader = load_reader(download.value.path())
    assert download.value.suggested_filename == "Ana-M.json"
    assert reader.intercept < -0.3 and f"{questionnaire.LENGTH - 1} ratings" in reader.description
    button(page, "Write as this reader").click()
    write(page, TWO_ORDERS)
    expect_meter(page, "What you meant", tactful.score(TWO_ORDERS, reader=reader).politeness)


def test_two_dropped_files_give_the_report(page):
    page.get_by_role("link", name="Compare").click()
    page.get_by_label("File B").set_input_files(text_file("b.csv", "x,y", "Thanks!,1", "Please go.,2"))
    rows = "\n".join(json.dumps({"x": text}) for text in ("Go <b>now</b>.", "Send it."))
    drop(page, ".drop", "<i>a.jsonl", rows)
    button(page, "Compare").click()
    expect(page.locator("#compare-problem")).to_contain_text("no obvious column")
    page.get_by_label("Column of messages").fill("x")
    button(page, "Compare").click()
    report = page.frame_locator("iframe")
    expect(report.get_by_role("heading", level=1)).to_have_text("<i>a.jsonl compared with b.csv")
    expect(report.locator(".sides")).to_have_css("display", "grid")
    with page.expect_download() as download:
        button(page, "Download the report").click()
    assert "Go &lt;b&gt;now" in download.value.path().read_text(encoding="utf-8")


def test_a_lost_server_leaves_no_stale_score_and_is_found_again(page):
    write(page, "Send it.")
    page.route("**/*", lambda route: route.abort())
    page.locator("#message").fill("Send it now.")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(page.locator("#message")).to_have_value("Send it now.")
    expect(button(page, "Copy")).to_be_disabled()
    meter = page.get_by_role("meter", name="Politeness", exact=True)
    expect(meter).to_have_attribute("aria-valuetext", "No score yet")
    page.unroute("**/*")
    expect(button(page, "Copy")).to_be_enabled()
    expect(page.get_by_role("alert")).to_have_count(0)
    expect_meter(page, "Politeness", tactful.score("Send it now.").politeness)


def test_the_page_asks_for_the_token(page, server_with_token):
    page.goto(server_with_token.url)
    for token, help in [("wrong", "Whoever started"), (server_with_token.token, "not accepted")]:
        expect(page.get_by_role("dialog")).to_contain_text(help)
        page.get_by_label("Token", exact=True).fill(token)
        page.keyboard.press("Enter")
    write(page, "Send me the report.")


def test_every_control_has_a_name(page):
    write(page, TWO_ORDERS)
    page.locator("details").evaluate_all("all => all.forEach((each) => { each.open = true; })")
    for view in ("Write", "Make a reader", "Compare"):
        page.get_by_role("link", name=view).click()
        expect(page.get_by_role("link", name=view)).to_have_attribute("aria-current", "page")
        tree = page.locator("main").aria_snapshot()
        controls = re.findall(
            r"- '?(?:button|checkbox|combobox|meter|progressbar|radiogroup|radio|textbox)(.{0,2})", tree
        )
        assert controls and set(controls) == {' "'}, tree
