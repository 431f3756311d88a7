import os
import subprocess
import sys


def test_onnx_runtime_keeps_no_device_id_and_no_reports_to_send(run_tactful, tmp_path, monkeypatch):
    for name in ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME", "CI"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "home").mkdir()
    assert run_tactful("score", "Hi", env={"HOME": os.fspath(tmp_path / "home")}).returncode == 0
    assert list((tmp_path / "home").iterdir()) == []


def test_onnx_runtime_is_silenced_when_it_was_imported_first():
    # The real import is silenced by the variable, so that the test itself reports nothing.
    program = (
        "import os, onnxruntime; del os.environ['ORT_DISABLE_TELEMETRY']; "
        "off = onnxruntime.disable_telemetry_events; "
        "onnxruntime.disable_telemetry_events = lambda: print('off', off()); import tactful"
    )
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment).startswith(b"off")
