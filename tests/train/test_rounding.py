import numpy as np
import pytest

from tactful.errors import TactfulError
from tactful.models.sessions import open_session

pytestmark = pytest.mark.needs_module("torch", "onnx")


def test_a_coarsened_graph_is_smaller_and_nearer_than_plain_rounding(tmp_path):
    import torch

    from tactful.train.exporting import export_graph, read_graph, write_graph
    from tactful.train.rounding import coarsen

    torch.manual_seed(0)
    layer, mixing = torch.nn.Linear(256, 256), torch.randn(32, 256)
    seen, unseen = (torch.randn(1, 800, 32) @ mixing for _ in range(2))
    fine, coarse = tmp_path / "fine.onnx.gz", tmp_path / "coarse.onnx.gz"
    export_graph(layer, {"pieces": seen}, ["out"], {"pieces": {1: "length"}}, fine)
    model = read_graph(fine)
    coarsen(model, [{"pieces": seen.numpy()}], step=0.25)
    write_graph(model, coarse)

    (got,) = open_session(coarse, on_gpu=False).run(None, {"pieces": unseen.numpy()})
    with torch.no_grad():
        step = 0.25 * layer.weight.std()
        plain = unseen @ ((layer.weight / step).round() * step).T + layer.bias
        errors = [np.std(each - layer(unseen).numpy()) for each in (got, plain.numpy())]
    assert coarse.stat().st_size < 0.7 * fine.stat().st_size
    assert errors[0] < 0.6 * errors[1]


def test_packing_a_folder_with_no_model_names_the_remedy(tmp_path):
    from tactful.train.packing import pack

    with pytest.raises(TactfulError, match="tactful train"):
        pack(tmp_path)
