import doctest
from pathlib import Path

import pytest

import tactful
from tactful.restyling.restyler import Restyler

pytestmark = pytest.mark.needs_module("pandas", "polars")
TEXTS = [None, "Send me the report.", "Thanks a lot!"]


def test_a_pandas_frame_joins_back_on_its_index():
    import pandas as pd

    table = pd.DataFrame({"text": TEXTS}, index=pd.Index(["c", "a", "b"], name="id"))
    joined = table.join(tactful.to_frame(tactful.score_many(table["text"])))
    score = tactful.score(TEXTS[2])
    assert list(joined.columns[:3]) == ["text", "politeness", "formality"]
    assert joined.loc["b", ["politeness", "rubric_clarity"]].tolist() == [
        score.politeness,
        score.rubric.clarity,
    ]
    assert joined.loc["c"].drop("warnings").isna().all() and joined["politeness"].dtype == float


def test_a_polars_column_gives_a_polars_frame():
    import polars as pl

    table = pl.DataFrame({"text": TEXTS})
    frame = table.hstack(tactful.to_frame(tactful.rewrite_many(table["text"], alternatives=1)))
    result = tactful.rewrite(TEXTS[1], alternatives=1)
    assert frame.row(1, named=True) == {"text": TEXTS[1], **result.to_record()}
    assert frame["after"].null_count() == 1


def test_polars_keeps_fields_that_first_appear_late():
    texts = ["Thanks."] * 150 + ["", "You are an idiot and your code is garbage."]
    results = [tactful.rewrite(texts[0])] * 150 + [tactful.rewrite(text) for text in texts[150:]]
    assert tactful.to_frame(results, "polars")["warnings"].to_list() == [
        result.to_record()["warnings"] for result in results
    ]


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_no_rows_and_rows_with_no_score_have_the_usual_columns(library):
    batches = (TEXTS, [], [None], [""], ["¿Puedes enviarme el informe, por favor?", "Thanks!"])
    frames = [tactful.to_frame(tactful.score_many(texts), library) for texts in batches]
    assert [len(frame) for frame in frames] == [3, 0, 1, 1, 2]
    numbers = ("politeness", "formality", "rubric_clarity")
    assert len({(*frame.columns, *(str(frame[name].dtype) for name in numbers)) for frame in frames}) == 1


def test_a_list_of_restylings():
    result = Restyler("minimal")("Hello, could you please tell me where my order is?")
    row = tactful.to_frame([result]).iloc[0]
    assert (row["text"], row["rewrite"], row["after_fluency"]) == (
        result.text,
        result.rewrite,
        result.after.fluency,
    )


def test_results_that_were_read_before():
    import pandas as pd

    scores = tactful.score_many(pd.Series(TEXTS, index=[7, 8, 8]))
    next(scores)
    assert tactful.to_frame(scores).index.tolist() == [8, 8]
    with pytest.raises(tactful.TactfulError, match="read already"):
        tactful.to_frame(scores)


@pytest.mark.parametrize("arguments", [(["Hi"],), (7,), ([], "spark")])
def test_bad_arguments(arguments):
    with pytest.raises(tactful.TactfulError):
        tactful.to_frame(*arguments)


@pytest.mark.needs_module("sklearn", "spacy")
def test_the_guides_examples():
    import tactful.integrations.spacy_component  # noqa: F401  The entry point has a test of its own.

    guide = Path(__file__).parents[2] / "docs/python.md"
    outcome = doctest.testfile(str(guide), module_relative=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_half_an_emoji_becomes_a_stand_in(library):
    frame = tactful.to_frame(tactful.rewrite_many(["Send me the \ud83d report."]), library)
    assert frame["text"][0] == "Send me the \ufffd report." and "\ufffd" in frame["rewrite"][0]
