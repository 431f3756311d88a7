import numpy as np
import pytest

from tactful.measure.formality_features.groups import GROUPS, WordKnowledge, count_syllables, describe
from tactful.measure.formality_features.parsing import ParsedToken, parse_messages, replace_links
from tactful.measure.formality_features.phrases import project
from tactful.measure.formality_features.vectors import WordVectors

pytestmark = pytest.mark.needs_module("spacy", "en_core_web_sm", "textblob", "wordfreq")


def features(text, group, **knowledge):
    (message,) = parse_messages([text])
    found = describe(message, [group], WordKnowledge(**knowledge))
    return {name.removeprefix(f"{group}:"): value for name, value in found.items()}


@pytest.mark.parametrize(
    ("text", "replaced"),
    [
        ("See https://example.com/a?b=1.", "See xxurl."),
        ('He said "try WWW.Example.com" (or http://a.example/x)', 'He said "try xxurl" (or xxurl)'),
        ("Write to Jo.Smith+1@mail.example.org, please", "Write to xxemail, please"),
        ("Awww. Meet @ 5", "Awww. Meet @ 5"),
    ],
)
def test_links_are_replaced(text, replaced):
    assert replace_links(text) == replaced


def test_a_link_leaves_no_trace_in_any_group():
    first, second = parse_messages(["see http://A.example/WOW!?x=1 now", "see www.b.example now"])
    assert describe(first, GROUPS, WordKnowledge()) == describe(second, GROUPS, WordKnowledge())


def test_casing():
    assert features("Yes I saw Anna at NASA", "casing") == {
        "capitalised words": 3,
        "words in capitals": 1,
        "all lower case": 0,
        "first word capitalised": 1,
    }
    lower = features("yes i did", "casing")
    assert (lower["all lower case"], lower["first word capitalised"]) == (1, 0)


def test_punctuation():
    assert features("well... so… what?!!", "punctuation") == {"!": 2, "...": 2, "?": 1}


def test_constituency():
    rules = ["ROOT -> S", "S -> NP VP .", "VP -> VBD NP"]
    expected = dict.fromkeys(rules, 1 / 5) | {"NP -> DT NN": 2 / 5, "depth": 5 / 5}
    assert features("The dog chased the cat.", "constituency") == expected
    assert "SQ -> MD NP VP ." in features("Could you send it?", "constituency")
    assert "SBAR -> IN S" in features("We left because she called.", "constituency")


def test_a_very_deep_tree_needs_no_recursion():
    tree = project([ParsedToken("of", "IN", "prep", max(index - 1, 0), True) for index in range(1500)])
    assert (tree.depth, len(tree.productions())) == (1502, 1501)


def test_dependency_tuples_are_one_hot():
    found = features("The dog chased the cat.", "dependency")
    assert {"gov=NN typ=det dep=DT", "gov=NN typ=det", "typ=det dep=DT", "gov=NN dep=DT"} < set(found)
    assert set(found.values()) == {1}


def test_entity():
    found = features("Barack Obama met Angela Merkel in Paris.", "entity")
    assert found == {"PERSON": 1, "GPE": 1, "person length": 12.5}


def test_lexical():
    found = features("I don’t like Anna's hat.", "lexical", lexicon={"like": 0.2, "hat": 0.6, "other": 1})
    assert found["words"] == 7
    assert found["word length"] == pytest.approx(19 / 7)
    assert found["contractions"] == pytest.approx(1 / 7)
    assert found["formality score"] == pytest.approx(0.4)


def test_frequency_ignores_stop_words():
    rare, padded, common = (
        features(t, "lexical")["log frequency"] for t in ("zebra", "it is a zebra", "dog")
    )
    assert rare == padded < common


def test_ngrams():
    assert features("No no way", "ngram") == dict.fromkeys(["no", "way", "no no", "no way", "no no way"], 1)


def test_part_of_speech():
    assert features("The dog chased the cat.", "part-of-speech") == {
        "DT": 0.4,
        "NN": 0.4,
        "VBD": 0.2,
        ".": 0.2,
    }


def test_readability():
    grade = pytest.approx(0.39 * 4 + 11.8 * 7 / 4 - 15.59)
    expected = {"words": 4, "characters": 23, "Flesch-Kincaid grade": grade}
    assert features("The elephant ate apples", "readability") == expected


@pytest.mark.parametrize(
    ("word", "count"),
    [
        ("the", 1),
        ("make", 1),
        ("table", 2),
        ("whale", 1),
        ("walked", 1),
        ("wanted", 2),
        ("boxes", 2),
        ("7", 1),
    ],
)
def test_syllables(word, count):
    assert count_syllables(word) == count


def test_subjectivity():
    found = features("Perhaps my letter was not sent to them in the US.", "subjectivity")
    assert [found[name] for name in ("passives", "hedges", "first person", "third person")] == [1 / 11] * 4
    assert features("She has sent it to the mayor.", "subjectivity")["passives"] == 0
    assert features("She has sent it to the mayor.", "subjectivity")["hedges"] == 0
    good, bad = (features(f"It is {word}.", "subjectivity") for word in ("wonderful", "awful"))
    assert (good["positive"], good["negative"], bad["positive"], bad["negative"]) == (1, 0, 0, 1)
    assert good["subjectivity"] > found["subjectivity"]


def test_word_vectors_are_averaged_and_unknown_words_skipped():
    vectors = WordVectors(["cat", "dog"], np.array([[1, 0], [0, 3]], np.float32))
    assert features("Cat and dog", "word2vec", vectors=vectors) == {"000": 0.5, "001": 1.5}
    assert features("nothing known", "word2vec", vectors=vectors) == {"000": 0, "001": 0}


def test_sentences_are_weighted_by_their_words():
    assert features("Stop! We have finished.", "punctuation")["!"] == 1 / 4
