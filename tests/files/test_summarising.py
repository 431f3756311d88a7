from html.parser import HTMLParser

import pytest

from tactful.errors import TactfulError
from tactful.files import summarising as module
from tactful.files.dates import parse_date
from tactful.files.summarising import summarising
from tactful.files.tables import Upload, read_table
from tactful.measure.summary.report import html_report

TABLE = """sender,date,thread,score,text
José,2025-03-10 09:00,a,1,<script>Later.</script>
Jose\u0301,2025-03-09,a,-1,Earlier.
Kim,2025-03-03,b,0.5,Alone.
Kim,2025-03-04,a,,Bonjour à tous.
Kim,,a,2,Hi, Bo
"""


def summarise(*by, table=TABLE, flat=False):
    with read_table(Upload("a.csv", table.encode()), ["text"]) as read:
        read.text_column()
        with summarising(read, by, None, None, with_turns=True) as summariser:
            for row in read:
                score = read.number(row, "score")
                rubric = None if score is None else {"clarity": 3 + score}
                record = {"politeness": score, "formality": score, "rubric": rubric}
                record["strategies"] = ["Gratitude"] * (score == 1)
                summariser.add(row, None if row.error else record)
            return summariser.finish(), list(summariser.records(flat))


def test_rows_without_a_score_are_counted_and_move_no_mean():
    summary, (jose, kim) = summarise("Sender", flat=True)
    figures = ("sender", "messages", "left_out", "politeness", "politeness_sd", "rubric_clarity")
    assert [jose[name] for name in figures] == ["José", 2, 0, 0, 1.414, 3]
    assert [kim[name] for name in figures] == ["Kim", 1, 1, 0.5, None, 3.5]
    assert (jose["strategy_gratitude"], kim["strategy_gratitude"], kim["file"], kim["column"]) == (
        0.5,
        0,
        "a.csv",
        "text",
    )
    assert (summary.total.messages, summary.total.left_out) == (3, 2)


def test_a_week_begins_on_monday():
    assert [(each["week"], each["messages"]) for each in summarise("week")[1]] == [
        ("2025-03-03", 2),
        ("2025-03-10", 1),
    ]
    assert [each["date:month"] for each in summarise("date:month")[1]] == ["2025-03"]


@pytest.mark.parametrize(
    "cell",
    ["2025-03-13T09:00Z", "13/03/2025", "3/13/25 9:00 PM", "2025/03/13", "13 March 2025", "1741856400000"],
)
def test_dates_as_people_write_them(cell):
    assert str(parse_date(cell).date()) == "2025-03-13"


@pytest.mark.parametrize(
    ("cell", "cause"), [("04/03/2025", "--date-order"), ("5", "not a date"), ("soon", "not a date")]
)
def test_a_doubtful_date_is_not_guessed(cell, cause):
    with pytest.raises(TactfulError, match=f"line 2: '{cell}'.*{cause}"):
        summarise("week", table=f"date,score,text\n{cell},1,Go.\n")


def test_a_report_plots_each_thread_in_order_of_time_and_runs_no_text():
    summary = summarise()[0]
    assert [[turn.politeness for turn in thread.turns] for thread in summary.threads] == [[-1, 1]]
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page := html_report(summary))
    (line,) = (attributes["points"] for tag, attributes in tags if tag == "polyline")
    rude, polite = (float(point.split(",")[1]) for point in line.split())
    assert polite < rude and "script" not in dict(tags) and "a.csv, column &#x27;text&#x27;" in page


def test_a_long_thread_shows_its_last_turns(monkeypatch):
    monkeypatch.setattr(module, "MOST_TURNS", 2)
    (thread,) = summarise(table="speaker,score,text\n" + "".join(f"a,{n},Go.\n" for n in range(3)))[0].threads
    assert (thread.length, [turn.politeness for turn in thread.turns]) == (3, [1, 2])
