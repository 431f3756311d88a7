"""Runs on a real Ray, which each test starts on loopback and stops again."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from ipaddress import ip_address

import pytest

pytestmark = pytest.mark.needs_module("ray", "pyarrow", "psutil")

MESSAGES = [
    "Send me report {}.",
    "Could you check order {}? Thanks!",
    "why is ticket {} still open",
    "Café {}",
]
CLUSTER = """
import os, sys
from tactful.running.ray_session import ray_session
with ray_session(None, 1) as ray:
    address = ray.get_runtime_context().gcs_address
    print(address, os.environ["RAY_AUTH_TOKEN"], file=sys.__stdout__, flush=True)
    sys.stdin.read()
"""


def rows(count):
    return [{"id": f"{n:04}", "label": "ab"[n % 2], "text": MESSAGES[n % 4].format(n)} for n in range(count)]


def content(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def title_of(process):
    import psutil

    with suppress(psutil.NoSuchProcess):
        return " ".join(process.cmdline())
    return ""


def hosts_of(process):
    import psutil

    with suppress(psutil.NoSuchProcess):
        return [end.ip for each in process.net_connections() for end in (each.laddr, each.raddr) if end]
    return []


def is_loopback(host):
    return ip_address(host.removeprefix("::ffff:")).is_loopback


def test_a_local_ray_stays_on_loopback_and_outlives_a_killed_worker(tmp_path, run_tactful):
    import psutil
    import pyarrow.parquet

    (tmp_path / "in").mkdir()
    table = pyarrow.Table.from_pylist(rows(1500))
    for part in range(3):
        pyarrow.parquet.write_table(table.slice(500 * part, 500), tmp_path / "in" / f"part-{part}.parquet")
    journal = tmp_path / ".ray.resume"
    command = [
        sys.executable,
        "-m",
        "tactful",
        "score",
        "-i",
        "in",
        "-o",
        "ray",
        "--runner",
        "ray",
        "--workers",
        "1",
    ]
    with psutil.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        deadline = time.monotonic() + 900
        while run.poll() is None and not (journal.exists() and journal.stat().st_size):
            if time.monotonic() > deadline:
                run.terminate()
            time.sleep(0.1)
        assert run.poll() is None, run.stderr.read()
        started = [run, *run.children(recursive=True)]
        titles = {process: title_of(process) for process in started}
        (actor,) = (process for process in started if titles[process].startswith("ray::MapWorker"))
        actor.kill()
        assert journal.read_bytes().count(b"\n") < 1000, "The worker had no work left."
        hosts = {host for process in started for host in hosts_of(process)}
        out, err = run.communicate(timeout=900)
    assert (run.returncode, out) == (0, b"") and b"worker died" in err and b"Traceback" not in err
    assert hosts and all(map(is_loopback, hosts))
    # This is the process that would ask cloud providers' metadata services.
    assert not any("dashboard.py" in title for title in titles.values())
    _, alive = psutil.wait_procs(started, timeout=30)
    assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []
    assert run_tactful("score", "-i", "in", "-o", "local").returncode == 0
    assert content(tmp_path / "ray") == content(tmp_path / "local")
    assert pyarrow.parquet.read_table(tmp_path / "ray").num_rows == 1500


def test_rewrite_and_augment_on_a_cluster_address(tmp_path, run_tactful):
    (tmp_path / "in").mkdir()
    for part in range(2):
        (tmp_path / "in" / f"{part}.jsonl").write_text("\n".join(map(json.dumps, rows(12)[part::2])))
    # The workers run in another folder, where they could not find this file.
    (tmp_path / "reader.json").write_text('{"coefs": {"Gratitude": 0.9, "Subjunctive": 0.3}, "intercept": 0}')
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", CLUSTER], cwd=tmp_path / "in", **pipes) as cluster:
        address, token = cluster.stdout.readline().split()
        on_ray = ["--runner", "ray", "--ray-address", address]
        env = {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": token}
        for name, *options in (["rewrite", "--to", "polite", "--receiver", "reader.json"], ["augment"]):
            local = run_tactful(name, *options, "-i", "in", "-o", name)
            remote = run_tactful(name, *options, "-i", "in", "-o", f"{name}-ray", *on_ray, env=env)
            assert (remote.returncode, remote.stdout) == (0, local.stdout), remote.stderr
            assert content(tmp_path / f"{name}-ray") == content(tmp_path / name) != content(tmp_path / "in")


def test_a_client_address_is_refused(run_tactful):
    done = run_tactful("score", "Hi", "--runner", "ray", "--ray-address", "ray://127.0.0.1:1")
    assert done.returncode == 2 and "HOST:PORT" in done.stderr
