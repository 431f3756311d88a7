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
        {wording.text: wording.surprise for wording in Reworder(folder).reword(text, "polite", [None])}
        for folder in (SHIPPED, tmp_path / "voice")
    )
    assert after[own] < before.get(own, math.inf)
    assert json.loads((tmp_path / "voice/manifest.json").read_text(encoding="utf-8"))["format"] == 1


def test_the_network_that_trains_agrees_with_the_graphs_that_run():
    import torch

    from tactful.models.wording import COMMON_PIECES, to_pieces
    from tactful.train.reworder.trainer import _continued

    text = "Your stupid form is broken."
    best = Reworder(SHIPPED).reword(text, "polite", [None])[0]
    network, tokenizer = _continued(SHIPPED)
    source, hints = (torch.tensor([each]) for each in to_pieces(text, None, tokenizer))
    target, first = torch.tensor([to_pieces(best.text, None, tokenizer)[0]]), torch.tensor([0])
    with torch.no_grad():
        states = network.eval()(source, hints, first, target, first)
        chances = (states[0] @ network.pieces[:COMMON_PIECES].T).log_softmax(dim=-1)
    assert -chances.gather(1, target.T)[1:].sum().item() == pytest.approx(best.surprise, abs=0.4)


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
