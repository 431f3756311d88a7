import importlib.util
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "needs_data: reads the public corpora from TACTFUL_DATA")
    config.addinivalue_line("markers", "needs_program(name): runs an optional program")
    config.addinivalue_line("markers", "needs_module(*names): imports modules from an extra")


def pytest_runtest_setup(item):
    missing = []
    if item.get_closest_marker("needs_data") and not os.path.isdir(os.environ.get("TACTFUL_DATA", "")):  # noqa: PTH112
        missing.append("the public corpora (set TACTFUL_DATA and run `tactful download all`)")
    for mark in item.iter_markers("needs_program"):
        missing += [f"the program {name}" for name in mark.args if not shutil.which(name)]
    for mark in item.iter_markers("needs_module"):
        missing += [f"the module {name}" for name in mark.args if not importlib.util.find_spec(name)]
    if missing:
        (pytest.fail if os.environ.get("TACTFUL_NO_SKIPS") else pytest.skip)(f"needs {', '.join(missing)}")


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TACTFUL_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def chat_server(monkeypatch):
    """A stand-in for a chat API, with its key set and no setting left that could lead anywhere else."""
    from tactful.services.chat import client
    from tests.chat_server import KEY, serving

    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TACTFUL_CHAT_KEY", KEY)
    monkeypatch.setattr(client, "_lines", {})
    with serving() as server:
        yield server


@pytest.fixture
def run_tactful(tmp_path):
    """Runs the real command in a scratch folder. No run may end in a traceback."""

    def run(*arguments, stdin="", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "tactful", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
            check=False,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
