from dataclasses import replace
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

import tactful
from tactful.restyling.restyler import Restyler

PARTS = [
    "<script>alert(1)</script>",
    "&amp;",
    '"',
    "<",
    "Could you please",
    "send it",
    "THANKS",
    ".",
    "\n",
    "$5",
]
texts = st.lists(st.sampled_from(PARTS), min_size=1, max_size=6).map(" ".join)


def shown_text(result, without=""):
    paragraph = ElementTree.fromstring(result._repr_html_().replace("<br>", "<br/>")).find(".//div")
    assert {element.tag for element in paragraph.iter()} <= {"div", "mark", "ins", "del"}
    for element in paragraph.iter(without):
        element.text = ""
    return "".join(paragraph.itertext())


@given(texts)
def test_a_score_shows_its_text_as_text(text):
    assert shown_text(tactful.score(text, only="strategies")) == text


@given(texts)
def test_a_rewrite_shows_both_versions_as_text(text):
    result = tactful.rewrite(text)
    assert (shown_text(result, without="ins"), shown_text(result, without="del")) == (text, result.rewrite)


def test_overlapping_markers_are_both_named():
    page = tactful.score("COULD YOU STOP", only="strategies")._repr_html_()
    assert 'title="Subjunctive, Shouting">COULD YOU<' in page


def test_a_sting_is_marked_and_explained():
    score = tactful.score("Thanks. You are a useless idiot.")
    page, (sting, *_) = score._repr_html_(), score.stings
    assert shown_text(score) == score.text
    assert f'{sting.kind}">' in page and f"“{score.text[sting.start : sting.end]}” {sting.reason}" in page
    assert "stings" not in tactful.score("Thanks!")._repr_html_()


def test_a_message_with_no_score_shows_why():
    page = tactful.score("¿Puedes enviarme el informe, por favor?")._repr_html_()
    assert "English" in page and "politeness" not in page


def test_a_rewrite_says_whether_it_is_ready():
    result = tactful.rewrite("Thanks!")
    for ready, word in ((True, "yes"), (False, "no")):
        table = ElementTree.fromstring(replace(result, ready=ready)._repr_html_())
        assert {name.text: cell.text for name, cell in table}["ready"] == word


def test_a_restyling_shows_its_three_scales():
    result = Restyler("minimal")("Hello, could you please tell me where my order is?")
    assert shown_text(result, without="del") == result.rewrite != result.text
    assert f"fluency {result.after.fluency:.1f}" in result._repr_html_()


def test_looking_at_a_batch_uses_none_of_it_up():
    scores = tactful.score_many([None, "Hi \ud800", *["Hi <b>"] * 20], only="strategies")
    page = scores._repr_html_()
    assert page == scores._repr_html_() and page.encode().count(b"<tr>") == 11 and "<b>" not in page
    assert len(list(scores)) == 22
    assert "No results are left" in scores._repr_html_()
