import json
import random
import tracemalloc
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest
from scipy import stats

import tactful
from benchmarks.random_halves import false_finding_rate
from tactful.datasets.fed import fed_turns
from tactful.errors import TactfulError
from tactful.measure.comparison.compare import compare
from tactful.measure.comparison.html_report import html_report
from tactful.measure.comparison.tally import Tally
from tactful.measure.comparison.wording import POLITENESS
from tactful.measure.scoring import Rubric, score_text

HABITS = (
    "Could you please send the {}? Thank you!",
    "send {} now",
    "Where the hell is the {}?",
    "Maybe the {}?",
)
THINGS = ("report", "invoice", "key", "draft", "map", "photo", "list", "form")
SPLITS = 100
# More than this many would happen by chance in under 1% of runs at a true rate of 5%.
MOST_ALLOWED = stats.binom.ppf(0.99, SPLITS, 0.05) / SPLITS


@pytest.fixture(scope="module")
def by_habit():
    return [[score_text(habit.format(thing)) for thing in THINGS] for habit in HABITS]


def tally_of(a, b):
    tally = Tally()
    for side, scores in enumerate((a, b)):
        for score in scores:
            tally.add(side, score)
    return tally


def scored(score, value):
    return replace(
        score, text=f"Scores {value}", politeness=value - 3, formality=0.0, rubric=Rubric(*[value] * 6)
    )


def test_ignoring_dialogs_inflates_false_findings_and_grouping_does_not(by_habit):
    rng = random.Random(0)
    scores, dialogs = [], []
    for dialog in range(24):
        for _ in range(rng.randint(2, 16)):
            scores.append(rng.choice(by_habit[dialog % 4 if rng.random() < 0.8 else rng.randrange(4)]))
            dialogs.append(str(dialog))
    assert (
        false_finding_rate(scores, dialogs, whole_dialogs=True, grouped=True, splits=SPLITS) <= MOST_ALLOWED
    )
    assert false_finding_rate(scores, dialogs, whole_dialogs=True, grouped=False, splits=SPLITS) > 0.3


@pytest.fixture(scope="module")
def real_dialogs():
    turns = list(fed_turns())[:300]
    return [score_text(turn.text) for turn in turns], [turn.dialog for turn in turns]


@pytest.mark.needs_data
@pytest.mark.parametrize(("whole_dialogs", "grouped"), [(False, False), (False, True), (True, True)])
def test_random_halves_of_real_dialogs_do_not_differ(real_dialogs, whole_dialogs, grouped):
    rate = false_finding_rate(*real_dialogs, whole_dialogs=whole_dialogs, grouped=grouped, splits=SPLITS)
    assert rate <= MOST_ALLOWED


def test_figures_of_a_known_difference(by_habit):
    a, b = ([scored(by_habit[0][0], value) for value in values] * 5 for values in ((3, 4, 5), (1, 2, 3)))
    comparison = compare(tally_of(a, b))
    politeness, formality, fluency = comparison.scores[:3]
    assert (fluency.means, fluency.difference.value, fluency.relative_difference) == ((4, 2), 2, 1)
    assert fluency.effect_size.value == pytest.approx(2 / (10 / 14) ** 0.5 * 0.973, abs=0.001)
    assert fluency.significant
    assert fluency.p_corrected == pytest.approx(fluency.p * comparison.tests)
    assert [[example.score for example in side] for side in fluency.examples] == [[5, 4], [1, 2]]
    assert [sum(histogram) for histogram in fluency.histograms] == [15, 15]
    assert (politeness.means, politeness.relative_difference) == ((1, -1), None)
    assert (formality.effect_size, formality.significant) == (None, False)
    json.dumps(comparison.to_record(), allow_nan=False)


def test_strategies_are_counted_by_message_and_unused_ones_are_not_tested(by_habit):
    comparison = compare(tally_of(by_habit[0] * 2, by_habit[2] * 2 + by_habit[1]))
    rows = {row.strategy: row for row in comparison.strategies}
    assert (rows["Gratitude"].rates, rows["Swearing"].counts) == ((1, 0), (0, 16))
    assert rows["Gratitude"].significant
    assert rows["Swearing"].log_odds.high < 0
    assert "hell" in rows["Swearing"].examples[1]
    assert "Apology" not in rows


def test_blank_messages_are_left_out_and_so_are_foreign_ones(by_habit):
    odd = [score_text(" "), score_text("Por favor, envíame el informe de la semana.")]
    comparison = compare(tally_of(by_habit[0] + odd, by_habit[1]))
    assert (comparison.sides[0].messages, comparison.sides[0].left_out) == (
        8,
        {"no text": 1, "not English": 1},
    )
    assert any("English" in note for note in comparison.notes)


def test_a_side_of_one_message_is_refused(by_habit):
    with pytest.raises(TactfulError, match="'B' has only one message"):
        compare(tally_of(by_habit[0], by_habit[1][:1]))


def test_the_texts_are_not_kept(by_habit):
    tally, count = Tally(), 2000
    tracemalloc.start()
    for number in range(count):
        tally.add(number % 2, replace(by_habit[0][0], text=f"{number} " + "word " * 1000))
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 200 * count


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data


def test_the_report_stands_alone_and_shows_markup_as_text(by_habit):
    markup = "Thanks </title></q><script>x</script><img src=y> & \"'"
    a = [replace(score, text=markup + "\x1b\ud800") for score in by_habit[0]]
    source = html_report(compare(tally_of(a, by_habit[1]), (markup, "plain")))
    page = Page(source.encode().decode())
    assert "svg" in page.tags
    assert not page.tags & {"script", "img", "link"}
    assert not page.attributes & {"src", "href"}
    assert "url(" not in source
    assert markup + "\ufffd\ufffd" in page.text


def test_the_verdict_uses_the_pages_words():
    scales = (Path(tactful.__file__).parent / "web/extension/shared/scales.js").read_text(encoding="utf-8")
    assert [word for word, least in POLITENESS if f'["{word.capitalize()}", {least}]' not in scales] == []
