"""Rewrites many messages on every core. Rule matching holds the GIL, so this uses processes."""

import json
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context

from tactful import Rewrite
from tactful._api import rewriter_for


def rewrite_all(texts: Sequence[str], to: str | None = None, **options) -> list[Rewrite]:
    return run_all(_rewrite, [(text, to, json.dumps(options)) for text in texts])


def run_all(function, jobs: Sequence[tuple]) -> list:
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return list(pool.map(function, *zip(*jobs, strict=True), chunksize=20))


def _rewrite(text: str, to: str | None, options: str) -> Rewrite:
    return _rewriter(to, options)(text)


@cache
def _rewriter(to: str | None, options: str):
    return rewriter_for(to, {"engine": "edits"} | json.loads(options))  # These benchmarks are of markers.
