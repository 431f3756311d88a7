import json

import pytest

from tactful import TactfulError
from tactful.bots.domain import Domain, Phrase
from tactful.bots.domain_files import load_domain, save_domain


def test_a_domain_comes_back_whole(tmp_path):
    domain = Domain((Phrase("Righto!", "start", ("action",), 7),), ("jacket",), ("Café Noir",))
    save_domain(domain, [], tmp_path / "shop.json")
    assert load_domain(tmp_path / "shop.json") == domain


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_opens(tmp_path, encoding):
    (tmp_path / "shop.json").write_text(json.dumps({"keep": ["Café"]}, ensure_ascii=False), encoding=encoding)
    assert load_domain(tmp_path / "shop.json").keep == ("Café",)


def test_a_phrase_of_a_known_kind_needs_only_its_text():
    phrases = load_domain({"phrases": ["We're so sorry,", "Hope that helps!"]}).phrases
    assert [(p.place, p.turns) for p in phrases] == [("start", ("bad-news",)), ("end", ("answer",))]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({}, "no 'phrases'"),
        ({"format": 2, "terms": []}, "format 1"),
        ({"terms": "jacket"}, "list of strings"),
        ({"phrases": ["Stay stylish!"]}, "needs a 'place'"),
        ({"phrases": [{"text": "Righto!", "place": "start", "turns": ["always"]}]}, "list of 'turns'"),
        ({"phrases": [{"text": "Sure!", "count": 0}]}, "'count'"),
        ({"phrases": [3]}, "needs a 'text'"),
    ],
)
def test_a_slip_in_editing_is_named(content, cause):
    with pytest.raises(TactfulError, match=cause):
        load_domain(content)


def test_terms_are_found_whole_and_in_any_case():
    domain = Domain(terms=("tee", "Pedals & Gears", "XL"))
    assert domain.terms_in("A teen wore a pedals &  gears TEE.") == ["Pedals & Gears", "tee"]
