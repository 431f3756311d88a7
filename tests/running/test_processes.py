import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from itertools import count, islice, repeat
from operator import call

import pytest

from tactful.running import processes
from tactful.running.processes import map_in_processes


@pytest.fixture
def at_once(monkeypatch):
    """Workers start after the second item, whatever the speed of the machine."""
    monkeypatch.setattr(processes, "SECONDS_ALONE", 0)
    monkeypatch.setattr(processes, "BUSY_SHARE", 0)
    monkeypatch.setattr(processes, "_MAX_BATCH", 20)


def until_a_worker_answers(pairs):
    for _, pid in islice(pairs, 20_000):
        if pid != os.getpid():
            return pid
        time.sleep(0.003)
    pytest.fail("No worker answered.")


def test_a_short_run_starts_no_process(monkeypatch):
    monkeypatch.delattr(processes, "_Helpers")
    assert list(map_in_processes(abs, "ab", ord, workers=4)) == [("a", 97), ("b", 98)]


def test_order_holds_and_little_is_read_ahead_even_when_a_worker_is_killed(at_once):
    items = count()
    with closing(map_in_processes(call, items, lambda item: os.getpid, workers=2)) as pairs:
        numbers = count()
        checked = (pair for pair in pairs if pair[0] == next(numbers) or pytest.fail("out of order"))
        os.kill(until_a_worker_answers(checked), signal.SIGKILL)
        *_, (last, pid) = islice(checked, 1000)
    assert pid == os.getpid() and next(items) - last < 200


def test_an_error_in_a_worker_reaches_the_caller_and_the_workers_end(at_once):
    jobs = [os.getpid]
    pairs = map_in_processes(call, repeat(None), lambda item: jobs[-1], workers=2)
    worker = until_a_worker_answers(pairs)
    jobs.append(len)
    with pytest.raises(TypeError, match="exactly one argument"):
        list(islice(pairs, 1000))
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


def test_a_function_that_cannot_be_pickled_runs_here(at_once):
    assert list(map_in_processes(lambda n: -n, range(99), abs, workers=2)) == [(n, -n) for n in range(99)]


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import operator, os, time\n"
        "from tactful.running import processes\n"
        "open('runs', 'a').write('x')\n"
        "processes.SECONDS_ALONE = processes.BUSY_SHARE = 0\n"
        "pairs = processes.map_in_processes(operator.call, range(20_000), lambda item: os.getpid, 2)\n"
        "assert any(pid != os.getpid() or time.sleep(0.003) for _, pid in pairs)\n"
    )
    subprocess.run([sys.executable, script], cwd=tmp_path, check=True, timeout=120)
    assert (tmp_path / "runs").read_text() == "x"
