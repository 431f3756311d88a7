import json
import math

import pytest

from tactful.errors import TactfulError
from tactful.models.reworder import SHIPPED, Reworder
from tactful.models.wording import COMMON_PIECES, to_pieces

pytestmark = pytest.mark.needs_module("torch", "transformers", "onnx")


def test_a_team_can_teach_it_and_the_export_agrees_with_the_trained_model(tmp_path):
    import torch
    from safetensors.torch import load_file

    from tactful.models.shipped import read_vocabulary
    from tactful.train.reworder import lessons, trainer

    text, own = "Your stupid form is broken.", "The form is broken."
    (tmp_path / "pairs.csv").write_text(f'Source,Target\r\n{text},"{own}"\r\n', encoding="utf-8-sig")
    lessons.train_on(tmp_path / "pairs.csv", tmp_path / "voice", None, 1e-4, 5, 0, None)
    before, after = (
        Reworder(folder).reword(text, "polite", [None]) for folder in (SHIPPED, tmp_path / "voice")
    )
    assert dict(after)[own] < dict(before).get(own, math.inf)
    best = after[0]
    assert json.loads((tmp_path / "voice/manifest.json").read_text(encoding="utf-8"))["format"] == 1

    tokenizer = read_vocabulary(tmp_path / "voice")
    network = trainer.Network(trainer._former_ids(tokenizer))
    network.load_state_dict(load_file(tmp_path / "voice/weights.safetensors"))
    (source, hints), (target, _) = (to_pieces(each, None, tokenizer) for each in (text, best.text))
    with torch.no_grad():
        states = network.eval()(*map(torch.tensor, ([source], [hints], [0], [target])))[0]
        offered = sorted({*range(COMMON_PIECES), *source, *target})
        answers = [offered.index(piece) for piece in target[1:]]
        chances = (states @ network.pieces[offered].T).log_softmax(dim=-1)[range(1, len(target)), answers]
    assert best.surprise == pytest.approx(-chances.sum().item(), abs=1.5)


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
