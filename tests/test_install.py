"""The wheel and a git address both install outside the checkout, small and without torch."""

import json
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
HARSH = "You screwed up the invoice numbers and I had to redo all of them."


def run(*command, cwd):
    return subprocess.run(list(map(str, command)), cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.mark.needs_program("git")
def test_installing(tmp_path):
    checkout, environment = tmp_path / "checkout", tmp_path / "environment"
    shutil.copytree(ROOT / "src", checkout / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, checkout)
    run("git", "init", "--quiet", cwd=checkout)
    run("git", "add", ".", cwd=checkout)
    run(
        "git",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        "commit",
        "-m",
        "Test",
        cwd=checkout,
    )
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, checkout, cwd=tmp_path)
    wheel = next(tmp_path.glob("*.whl"))
    weights = {
        file.relative_to(checkout / "src").as_posix(): file.stat().st_size
        for file in (checkout / "src/tactful/models/weights").rglob("*.*")
    }
    with zipfile.ZipFile(wheel) as archive:
        assert weights.items() <= {(file.filename, file.file_size) for file in archive.infolist()}
    assert {"encoder.onnx", "reader.onnx.gz", "writer.onnx", "judge.onnx.gz"} <= {
        Path(name).name for name in weights
    }
    assert sum(weights.values()) < 170e6
    venv.create(environment, with_pip=True)
    pip, tactful = environment / "bin/pip", environment / "bin/tactful"

    for origin in (wheel, f"git+{checkout.as_uri()}"):
        run(pip, "uninstall", "--yes", "tactful", cwd=tmp_path)
        run(pip, "install", origin, cwd=tmp_path)
        assert run(tactful, "rewrite", "Send me the report.", cwd=tmp_path).startswith("Could you")
        # No marker edit mends this, so it takes the reworder and its judge.
        record = json.loads(run(tactful, "rewrite", HARSH, "--format", "jsonl", cwd=tmp_path))
        assert "rewording" in {edit["kind"] for edit in record["edits"]}

    assert "torch" not in run(pip, "freeze", cwd=tmp_path)
    assert sum(file.stat().st_size for file in environment.glob("lib/**/*")) < 700e6
    missing = subprocess.run(
        [tactful, "train", "encoder", "-o", "x"], cwd=tmp_path, capture_output=True, text=True
    )
    assert missing.returncode == 2 and 'pip install ".[train]"' in missing.stderr
