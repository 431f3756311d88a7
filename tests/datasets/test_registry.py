import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tactful.datasets.parsing import detokenise
from tactful.datasets.registry import Corpus, download, locate, sources
from tactful.errors import TactfulError


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.setenv("TACTFUL_DATA", str(tmp_path / "data"))
    (tmp_path / "a.txt").write_bytes(b"rows")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/a.txt"
        server.shutdown()


def test_a_download_is_kept_only_if_its_checksum_matches(served, tmp_path):
    def source(content):
        return Corpus(
            "toy", "", "", True, {"a.txt": {"url": served, "sha256": hashlib.sha256(content).hexdigest()}}
        )

    with pytest.raises(TactfulError, match="checksum"):
        download(source(b"other"))
    assert not (tmp_path / "data/toy/a.txt").exists()
    download(source(b"rows"))
    assert (tmp_path / "data/toy/a.txt").read_bytes() == b"rows"


def test_a_missing_corpus_names_the_command(tmp_path, monkeypatch):
    monkeypatch.setenv("TACTFUL_DATA", str(tmp_path))
    with pytest.raises(TactfulError, match="tactful download gug"):
        locate("gug", "gug_annotations.tsv")


@pytest.mark.needs_data
def test_every_listed_file_matches_its_checksum():
    assert all(locate(source.name, file).is_file() for source in sources().values() for file in source.files)


def test_detokenise():
    assert (
        detokenise("I do n't know -LRB- yet -RRB- , it 's `` fine '' .")
        == "I don't know (yet), it's \"fine\"."
    )
