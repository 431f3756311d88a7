"""The manual's examples run, and its command reference is the real help. docs/refresh.py rewrites both."""

import doctest
import re

import pytest

import tactful
from docs import refresh
from tactful import _api
from tactful.strategies.catalogue import catalogue

DOCS = refresh.DOCS
ROOT = DOCS.parent
EVERY_PAGE = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
SCORE = re.compile(r"[-+]?\d+\.\d+")
STALE = "Run `python docs/refresh.py`, and read its diff."
NEEDS = {
    "intents.md": pytest.mark.needs_module("sklearn", "safetensors"),
    "restyling.md": pytest.mark.needs_module("sklearn"),
    "http.md": pytest.mark.needs_program("curl"),
}


def read(page):
    return page.read_text(encoding="utf-8")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def test_the_command_reference_is_current():
    assert read(refresh.COMMANDS) == refresh.command_reference(), STALE


def test_the_docstrings_examples():
    outcome = doctest.testmod(_api)
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=NEEDS.get(page.name, ()))
        for page in refresh.PAGES
        if refresh.TRANSCRIPT.search(read(page))
    ],
)
def test_transcripts(page):
    """A score's last digits, and so its meter, depend on the processor."""
    shown, real = read(page), refresh.with_transcripts(read(page))
    words = [re.sub(r"[─━╋●]", "", SCORE.sub("", text)).split() for text in (shown, real)]
    assert words[0] == words[1], STALE
    scores = [list(map(float, SCORE.findall(text))) for text in (shown, real)]
    assert scores[0] == pytest.approx(scores[1], abs=0.1, rel=0.1), STALE


# python.md needs extras, and is run beside the integrations' tests.
@pytest.mark.parametrize(
    "page", [page for page in refresh.PAGES if ">>> " in read(page) and page.name != "python.md"], ids=name_of
)
def test_python_examples(page):
    assert read(page) == refresh.with_python_examples(read(page)), STALE


def test_refreshing_mends_stale_output_and_nothing_else():
    page = "A.\n\n```console\n$ echo new\n{0}$ echo cut\n...\n```\n\n    >>> 1 + 1\n    {1}\n\nB.\n"
    stale, fresh = page.format("old\n\nlines\n", 3), page.format("new\n", 2)
    assert refresh.with_python_examples(refresh.with_transcripts(stale)) == fresh
    with pytest.raises(RuntimeError, match="failed"):
        refresh.with_transcripts("```console\n$ tactful no-such-command\n```")


@pytest.mark.parametrize("page", EVERY_PAGE, ids=name_of)
def test_no_transcript_goes_unchecked(page):
    rest = refresh.TRANSCRIPT.sub("", read(page)) if page in refresh.PAGES else read(page)
    assert re.findall(r"(?m)^ *\$ .*", rest) == []


def test_make_run_rewrites_the_readmes_example():
    (text,) = re.findall(r"(?m)^TEXT \?= (.*)", read(ROOT / "Makefile"))
    assert f'$ tactful rewrite "{text}"' in read(ROOT / "README.md")


def test_every_flag_shown_with_a_command_exists():
    known = dict(refresh.commands())
    for line in re.findall(r"\btactful [a-z][^`|\n]*", "\n".join(map(read, EVERY_PAGE))):
        for name in (name for name in known if line.startswith(f"{name} ")):
            flags = {flag for each in known[name].params for flag in (*each.opts, *each.secondary_opts)}
            assert set(re.findall(r" (--?[a-z][\w-]*)", line)) <= flags | {"--help"}, line


def test_the_manual_names_every_public_name_field_and_strategy():
    assert [name for name in tactful.__all__ if not re.search(rf"`{name}\b", read(DOCS / "python.md"))] == []
    fields = [*tactful.score("Call me.").to_record(), *tactful.rewrite("Call me.").to_record()]
    assert [name for name in fields if f"`{name}`" not in read(DOCS / "reference.md")] == []
    assert [name for name in catalogue() if name not in read(DOCS / "scoring.md")] == []


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", read(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    prose = re.sub(r"(?sm)^```.*?^```|`[^`\n]*`|^    [^\n]*", "", read(page))
    for path, anchor in re.findall(r"\]\(([\w/.-]*)(?:#([\w-]+))?\)", prose):
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", EVERY_PAGE, ids=name_of)
def test_links_lead_somewhere(page):
    assert [to for to, _ in links(page) if not to.exists()] == []
    assert [(to.name, anchor) for to, anchor in links(page) if anchor and anchor not in anchors(to)] == []


def test_every_page_is_listed():
    listed = {to for index in (ROOT / "README.md", DOCS / "research/README.md") for to, _ in links(index)}
    assert [page.name for page in DOCS.rglob("*.md") if page not in listed] == []


def test_the_code_names_only_pages_that_exist():
    files = [ROOT / "LICENSE", *ROOT.glob("src/**/*.py"), *ROOT.glob("benchmarks/**/*.py")]
    named = {page for file in files for page in re.findall(r"\bdocs/[\w/-]+\.md", read(file))}
    assert named and [page for page in named if not (ROOT / page).exists()] == []
