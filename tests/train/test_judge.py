import pytest

from tactful.models import judge
from tactful.models.wording import AIMS

pytestmark = pytest.mark.needs_module("torch", "transformers", "onnx")


def test_training_goes_on_from_the_shipped_judge_and_the_export_agrees(tmp_path):
    import torch

    from tactful.models.shipped import read_vocabulary
    from tactful.train.judge.trainer import train_judge
    from tactful.train.loop import Settings
    from tactful.train.pairs import Marked

    marked = Marked("polite", "Fix the heating, you clown.", "Please fix the heating.", ("broken",))
    asked = marked.source, marked.wording, marked.aim
    network = train_judge(tmp_path, [marked] * 8, [], Settings(1e-4, epochs=6), judge.SHIPPED)
    verdict = judge.Judge(tmp_path).verdict(*asked)
    assert verdict.broken > judge.Judge(judge.SHIPPED).verdict(*asked).broken + 0.15
    pieces, novelty = judge.to_pieces(marked.source, marked.wording, read_vocabulary(tmp_path))
    with torch.no_grad():
        trained = network(*map(torch.tensor, ([pieces], [novelty], [AIMS.index("polite")]))).softmax(dim=-1)[
            0
        ]
    assert list(verdict) == pytest.approx(trained.tolist(), abs=0.25)
