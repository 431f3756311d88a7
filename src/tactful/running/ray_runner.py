"""Runs a function over a stream on Ray Data.

This process reads and writes the files, so the workers need no shared disk, and every format, message and
option is as it is without Ray.
"""

import os
import pickle
from collections.abc import Callable, Generator, Iterable, Iterator
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path
from typing import Any

from tactful.errors import FatalError, TactfulError
from tactful.files.spool import Spool, scratch_file
from tactful.running.processes import Item, Job, Result
from tactful.running.ray_session import one_line, ray_session
from tactful.running.threads import usable_cores

_BLOCK_ROWS = 256
_ENCODER = "TACTFUL_ENCODER"


class Worker:
    """A Ray actor. It lives for the whole run, so the model is loaded once. Ray replaces one that dies."""

    def __init__(self, recipe: bytes, wanted_version: str, encoder: str) -> None:
        self._recipe, self._version = recipe, wanted_version
        self._function: Callable[[Any], Any] | None = None
        os.environ[_ENCODER] = encoder

    def __call__(self, block: Any) -> Any:
        import pyarrow as pa

        if self._function is None:
            # An error in __init__ would only make Ray start the actor again and again.
            if version("tactful") != self._version:
                raise TactfulError(f"a worker has Tactful {version('tactful')}, not {self._version}")
            self._function = pickle.loads(self._recipe)
        function = self._function
        batches = (pickle.loads(jobs) for jobs in block["jobs"].to_pylist())
        return pa.table({"results": [pickle.dumps([function(job) for job in jobs]) for jobs in batches]})


def map_on_ray(
    function: Callable[[Job], Result],
    items: Iterable[Item],
    job_of: Callable[[Item], Job],
    workers: int | None = None,
    address: str | None = None,
) -> Generator[tuple[Item, Result], None, None]:
    """Like `map_in_processes`. The whole input is read first, and waits on disk."""
    remaining = iter(items)
    first = list(islice(remaining, 1))
    if not first:
        return
    with ray_session(address, workers or usable_cores()) as ray, scratch_file() as file:
        import pyarrow as pa

        try:
            recipe = ray.cloudpickle.dumps(function)
        except (pickle.PicklingError, TypeError) as error:
            raise TactfulError(
                f"These options cannot be sent to Ray ({error}). Leave out --runner ray."
            ) from error
        waiting, blocks, remaining = Spool(file), [], chain(first, remaining)
        try:
            for batch in iter(lambda: list(islice(remaining, _BLOCK_ROWS)), []):
                waiting.add(batch)
                blocks.append(ray.put(pa.table({"jobs": [pickle.dumps([job_of(item) for item in batch])]})))
            for batch, results in zip(waiting, _results(ray, recipe, blocks, workers), strict=True):
                yield from zip(batch, results, strict=True)
        except ray.exceptions.RayError as error:
            cause = getattr(error, "cause", error)
            raise FatalError(
                f"The run failed on Ray: {one_line(cause)}. "
                "Check that every machine has enough memory, and the same Tactful and models."
            ) from error


def _results(ray: Any, recipe: bytes, blocks: list[Any], workers: int | None) -> Iterator[list[Any]]:
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False
    cores = int(ray.cluster_resources().get("CPU", 0))
    size = max(1, min(workers or cores, len(blocks)))
    encoder = os.environ.get(_ENCODER, "")
    dataset = ray.data.from_arrow_refs(blocks).map_batches(
        Worker,
        fn_constructor_args=(recipe, version("tactful"), encoder and str(Path(encoder).resolve())),
        # A shared cluster may not have every core free.
        compute=ray.data.ActorPoolStrategy(min_size=1, max_size=size, initial_size=size),
        batch_size=None,
        batch_format="pyarrow",
        num_cpus=1,
    )
    for block in dataset.iter_batches(batch_size=None, batch_format="pyarrow"):
        yield from map(pickle.loads, block["results"].to_pylist())
