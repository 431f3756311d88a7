import json
import pickle

import pytest

from tactful.errors import TactfulError
from tactful.restyling import build_restyler
from tactful.restyling.engine import Attempt
from tactful.text.edits import Edit

FULL = "Hello, could you please tell me why my transfer was declined? Thank you."
POLITE = [FULL, "Good morning, I would like to ask about the fees on my account, please."]


@pytest.mark.parametrize(("style", "text", "sign"), [("minimal", FULL, -1), ("enriched", "cancel order", 1)])
def test_the_target_is_each_score_stepped_within_the_scale(style, text, sign):
    result = build_restyler(style, steps=2)(text)
    assert list(result.target) == pytest.approx([min(5, max(1, s + 2 * sign)) for s in result.before])
    assert sign * (result.after.fluency - result.before.fluency) > 0.5
    assert sign * (result.after.politeness - result.before.politeness) > 0.5


def test_the_record_has_the_fields_of_a_rewrite():
    record = json.loads(json.dumps(build_restyler("minimal")(FULL).to_record()))
    assert set(record) == {"rewrite", "edits", "target", "before", "after", "status", "warnings"}
    assert set(record["after"]) == {"fluency", "politeness", "diversity"}
    assert set(record["edits"][0]) == {"start", "end", "replacement", "reason", "kind", "group"}


def test_match_keeps_a_good_message_and_moves_a_poor_one_toward_the_examples():
    restyler = build_restyler("match", like=POLITE)
    assert (restyler(FULL).rewrite, restyler(FULL).status) == (FULL, "unchanged")
    poor = restyler("cancel ordr")
    assert min(poor.before) <= 2
    assert poor.target in restyler.like
    assert "cancel my order" in poor.rewrite
    assert build_restyler("match", like=POLITE[::-1]) == restyler


def test_seeds_and_copies_give_other_wordings_and_a_pickled_restyler_the_same():
    restyler = build_restyler("enriched", seed=3)
    copies = [restyler("cancel my order", copy).rewrite for copy in range(6)]
    assert len(set(copies)) > 3
    assert len({build_restyler("enriched", seed=n)("cancel my order").rewrite for n in range(6)}) > 3
    assert pickle.loads(pickle.dumps(restyler))("cancel my order", 4).rewrite == copies[4]


@pytest.mark.parametrize("style", ["minimal", "enriched"])
@pytest.mark.parametrize(("text", "code"), [("", "no-text"), ("Hola, ¿dónde está mi pedido?", "not-english")])
def test_what_cannot_be_judged_is_left_with_a_warning(style, text, code):
    result = build_restyler(style)(text)
    assert (result.rewrite, result.status, [w.code for w in result.warnings]) == (text, "unchanged", [code])


@pytest.mark.parametrize("written", ["send 3 cards", "do not send two cards", "do not send 3 cards"])
def test_another_engines_proposal_is_checked(written):
    text = "Do not send 3 cards to the two shops."
    result = build_restyler("minimal", engine=lambda task: Attempt((Edit(0, len(text), written, ""),)))(text)
    assert (result.rewrite, [w.code for w in result.warnings]) == (text, ["failed-check"])


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"style": "terse"}, "no style named 'terse'"),
        ({"style": "minimal", "steps": 0}, "from 1 to 4"),
        ({"style": "match"}, "--like"),
        ({"style": "minimal", "like": POLITE}, "Leave out --like"),
        ({"style": "match", "like": POLITE, "steps": 2}, "Leave out --steps"),
        ({"style": "minimal", "engine": "magic"}, "no such engine"),
    ],
)
def test_bad_options_are_refused(options, said):
    with pytest.raises(TactfulError, match=said):
        build_restyler(**options)
