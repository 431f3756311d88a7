"""An encoder folder as release 0.1.0 trained it: format 1, with four heads."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import tactful
from tactful.models.encoder import GRAPH, SHIPPED, Encoder
from tactful.models.shipped import MANIFEST, VOCABULARY
from tactful.text.message import Message

pytestmark = pytest.mark.needs_module("onnx")
RELEASE_MANIFEST = Path(__file__).parents[1] / "data/release/encoder-manifest.json"
SHIFT = 0.5
HARSH = "You are a useless idiot."


@pytest.fixture(scope="module")
def release_folder(tmp_path_factory):
    """The shipped graph with only the release's heads, each shifted so that it shows whose it is."""
    import onnx

    folder, model = tmp_path_factory.mktemp("encoder"), onnx.load(SHIPPED / GRAPH)
    manifest, graph = json.loads(RELEASE_MANIFEST.read_text(encoding="utf-8")), model.graph
    assert (manifest["format"], list(manifest["heads"])) == (1, ["scores", "tags", "acts", "sites"])
    for output in [output for output in graph.output if output.name not in manifest["heads"]]:
        graph.output.remove(output)
    for node in graph.node:
        for names in (node.input, node.output):
            names[:] = [f"unshifted_{name}" if name in manifest["heads"] else name for name in names]
    graph.initializer.append(onnx.numpy_helper.from_array(np.array(SHIFT, np.float32), "shift"))
    for head in manifest["heads"]:
        graph.node.append(onnx.helper.make_node("Add", [f"unshifted_{head}", "shift"], [head]))
    onnx.save(model, folder / GRAPH)
    shutil.copy(SHIPPED / VOCABULARY, folder)
    shutil.copy(RELEASE_MANIFEST, folder / MANIFEST)
    return folder


def test_it_gives_its_own_heads_and_the_shipped_encoder_the_rest(release_folder):
    (own,), (shipped,) = (
        Encoder(each).encode(Message.parse(HARSH)).sentences for each in (release_folder, SHIPPED)
    )
    for head in ("scores", "tags", "acts", "sites"):
        np.testing.assert_allclose(getattr(own, head), getattr(shipped, head) + SHIFT, atol=0.01)
    for head in ("troubles", "traits", "stings", "pooling"):
        np.testing.assert_array_equal(getattr(own, head), getattr(shipped, head))


def test_it_scores_and_rewrites_when_the_environment_names_it(release_folder, monkeypatch):
    shipped = tactful.score(HARSH)
    monkeypatch.setenv("TACTFUL_ENCODER", str(release_folder))
    own = tactful.score(HARSH)
    assert own.politeness == pytest.approx(shipped.politeness + SHIFT, abs=0.01)
    assert own.stings == shipped.stings != ()
    result = tactful.rewrite("Send me the report. Do it by Friday.", "very-polite", engine="edits")
    assert result.after > result.before
