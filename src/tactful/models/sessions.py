"""Opens an ONNX graph on the processor, or on a GPU where ONNX Runtime was installed with support for one."""

import gzip
import os
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

from tactful.errors import TactfulError

PACKED = ".gz"
_CPU, _GPU = "CPUExecutionProvider", "CUDAExecutionProvider"


def wants_gpu() -> bool:
    import onnxruntime

    device = os.environ.get("TACTFUL_DEVICE", "").strip().lower() or "auto"
    if device not in ("auto", "cpu"):
        raise TactfulError(f"TACTFUL_DEVICE is '{device}'. Set it to auto or cpu.")
    return device == "auto" and _GPU in onnxruntime.get_available_providers()


def unpacked(graph: Path) -> bytes:
    return gzip.decompress(graph.read_bytes()) if graph.suffix == PACKED else graph.read_bytes()


def open_session(path: Path, on_gpu: bool) -> Any:
    import onnxruntime

    graph = unpacked(path) if path.suffix == PACKED else path
    if os.environ.get("ORT_DISABLE_TELEMETRY") != "0":
        onnxruntime.disable_telemetry_events()  # Some builds for Windows do not read that variable.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Messages are short, so cores are better spent on one each.
    options.log_severity_level = 3
    if on_gpu:
        # The provider is listed even with no card or driver. ONNX Runtime then prints why among our results.
        with suppress(Exception), redirect_stdout(sys.stderr):
            if hasattr(onnxruntime, "preload_dlls"):
                onnxruntime.preload_dlls()  # Finds the CUDA libraries that pip installed.
            return onnxruntime.InferenceSession(graph, options, [_GPU, _CPU])
    # On a processor, a sum and a layer normalisation are quicker apart than fused.
    return onnxruntime.InferenceSession(graph, options, [_CPU], disabled_optimizers=["SkipLayerNormFusion"])
