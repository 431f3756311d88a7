import json
import math

import pytest

from tactful.errors import TactfulError
from tactful.models.reworder import SHIPPED, Reworder

pytestmark = pytest.mark.needs_module("torch", "transformers", "onnx")


def test_teaching_makes_a_teams_wording_likelier(tmp_path):

    from tactful.train.reworder import lessons

    text, own = "Your stupid form is broken.", "The form is broken."
    (tmp_path / "pairs.csv").write_text(f'Source,Target\r\n{text},"{own}"\r\n', encoding="utf-8-sig")
    lessons.train_on(tmp_path / "pairs.csv", tmp_path / "voice", None, 1e-4, 5, 0, None)
    before, after = (
        Reworder(folder).reword(text, "polite", [None]) for folder in (SHIPPED, tmp_path / "voice")
    )
    assert dict(after)[own] < dict(before).get(own, math.inf)
    assert json.loads((tmp_path / "voice/manifest.json").read_text(encoding="utf-8"))["format"] == 1


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("source,better\na,b\n", "no column named target"),
        ("source,target,aim\na,b,rude\n", "aim 'rude'"),
        ("source,target\na,a\n", "no row whose target differs"),
    ],
)
def test_a_bad_table_of_pairs_is_refused(tmp_path, content, said):
    from tactful.train.reworder.lessons import read_pairs

    (tmp_path / "pairs.csv").write_text(content)
    with pytest.raises(TactfulError, match=said):
        read_pairs(tmp_path / "pairs.csv")
