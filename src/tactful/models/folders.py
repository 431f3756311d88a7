"""How every trained model is kept: a folder of safetensors and JSON, described by its manifest.json.

check_destination(folder, "replier")  # Before the training, so that none is wasted.
with saving(folder, "replier", FORMAT, {"sizes": ...}) as staging:
    save_weights(network, staging / WEIGHTS)

with opening(folder, "replier", FORMAT) as manifest:
    network = load_weights(Network(**manifest["sizes"]), folder / WEIGHTS)
"""

import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tactful._storage import read_document, read_object, write_document
from tactful.errors import TactfulError, require

MANIFEST = "manifest.json"
WEIGHTS = "weights.safetensors"
_PICKLES = {".bin", ".ckpt", ".pickle", ".pkl", ".pt", ".pth"}
_REMEDY = "Restore it or train it again."


def device() -> str:
    """Where torch should run: a GPU when there is one."""
    return "cuda" if require("torch", "train").cuda.is_available() else "cpu"


def kind_of(folder: Path) -> str:
    """What the folder holds, in its manifest's word."""
    if not folder.is_dir():
        problem = "is a file, not a model's folder" if folder.exists() else "does not exist"
        raise TactfulError(f"{folder} {problem}. Name a folder made by `tactful train`.")
    if not (folder / MANIFEST).is_file():
        raise TactfulError(
            f"{folder} is not a model: it has no {MANIFEST}. Name a folder made by `tactful train`."
        )
    manifest = read_object(folder / MANIFEST, "model")
    if not isinstance(manifest.get("kind"), str) or "format" not in manifest:
        raise TactfulError(
            f"{folder} is not a model: its {MANIFEST} gives no kind and format. Name a folder made by "
            f"`tactful train`."
        )
    return str(manifest["kind"])


@contextmanager
def opening(folder: Path, kind: str, newest_format: int) -> Iterator[dict[str, Any]]:
    """Yield the checked manifest. Whatever fails to load in the block is reported as damage."""
    if (found := kind_of(folder)) != kind:
        raise TactfulError(f"{folder} holds a model of the kind '{found}', not '{kind}'. Check the path.")
    manifest = read_document(folder / MANIFEST, kind, newest_format)
    try:
        if missing := [name for name in manifest.get("files", []) if not (folder / name).exists()]:
            raise TactfulError(f"The model in {folder} is damaged: {missing[0]} is missing. {_REMEDY}")
        yield manifest
    except TactfulError:
        raise
    except Exception as error:  # The loaders raise many unrelated types.
        cause = f"{error} is missing" if isinstance(error, KeyError) else " ".join(str(error).split())[:200]
        raise TactfulError(f"The model in {folder} is damaged ({cause}). {_REMEDY}") from error


def check_destination(folder: Path, kind: str) -> None:
    """A model may go to a new or empty folder, or take the place of one of its own kind."""
    try:
        nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
        if not nearest.is_dir():
            raise TactfulError(f"{nearest} is a file. Name a folder for the model.")
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise TactfulError(f"Cannot write in {nearest}. Check its permissions, or name another folder.")
        if nearest != folder or all(entry.name.startswith(".") for entry in folder.iterdir()):
            return
    except OSError as error:
        raise TactfulError(f"Cannot write {folder}: {error.strerror}. Name another folder.") from error
    try:
        found = kind_of(folder)
    except TactfulError as error:
        raise TactfulError(
            f"{folder} holds files that are not a readable model. Name a new or empty folder."
        ) from error
    if found != kind:
        raise TactfulError(
            f"{folder} holds a model of the kind '{found}', not '{kind}'. Name a new or empty folder."
        )


@contextmanager
def saving(folder: Path, kind: str, format_number: int, content: Mapping[str, Any]) -> Iterator[Path]:
    """Yield an empty folder that becomes `folder` only if the block ends without an error.

    A model holds words from its training text, so only its owner can read its files.
    The manifest is written for the caller. Files that the user put beside an older model are kept.
    """
    check_destination(folder, kind)
    final = folder.resolve()
    in_place = _cannot_be_renamed(final)
    staging = (final if in_place else final.parent) / f".{final.name[:50]}.{secrets.token_hex(4)}.part"
    try:
        staging.mkdir(0o700, parents=True)
        yield staging
        if pickles := [file.name for file in staging.rglob("*") if file.suffix in _PICKLES]:
            raise TactfulError(f"{pickles[0]} is a pickle, and models are kept only as safetensors.")
        files = sorted(entry.name for entry in staging.iterdir())
        write_document(staging / MANIFEST, kind, format_number, {**content, "files": files})
        for entry in staging.rglob("*"):
            entry.chmod(0o700 if entry.is_dir() else 0o600)
        (_move_files if in_place else _swap)(staging, final)
    except OSError as error:
        raise TactfulError(
            f"Cannot write {folder}: {error.strerror or error}. Check the free space and permissions."
        ) from error
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def privacy_note(folder: Path) -> str:
    return (
        f"{folder} holds words from the training messages, so only you can read it. "
        "Share it only with those who may read them."
    )


def save_weights(network: Any, path: Path) -> None:
    """Write a torch module's weights."""
    weights = {
        name: tensor.detach().cpu().clone().contiguous() for name, tensor in network.state_dict().items()
    }
    path.write_bytes(require("safetensors.torch", "train").save(weights))


def load_weights(network: Any, path: Path) -> Any:
    """Fill a torch module from `path`, and return it on the device, ready to predict."""
    network.load_state_dict(require("safetensors.torch", "train").load(path.read_bytes()))
    return network.to(device()).eval()


def _cannot_be_renamed(folder: Path) -> bool:
    if not folder.is_dir():
        return False
    return folder.is_mount() or Path.cwd().is_relative_to(folder) or not os.access(folder.parent, os.W_OK)


def _swap(staging: Path, final: Path) -> None:
    if not final.exists():
        staging.rename(final)
        return
    outdated = _files_of(final)
    shutil.copymode(final, staging)
    old = final.rename(staging.with_suffix(".old"))
    try:
        staging.rename(final)
    except BaseException:
        old.rename(final)
        raise
    for entry in list(old.iterdir()):
        if entry.name not in outdated and not (final / entry.name).exists():
            entry.rename(final / entry.name)
    shutil.rmtree(old)


def _move_files(staging: Path, final: Path) -> None:
    """All files are whole by now, and the manifest goes last."""
    for entry in sorted(staging.iterdir(), key=lambda entry: entry.name == MANIFEST):
        if entry.is_dir() and (final / entry.name).is_dir():
            shutil.rmtree(final / entry.name)
        entry.replace(final / entry.name)


def _files_of(folder: Path) -> list[str]:
    if not (folder / MANIFEST).is_file():
        return []
    files = read_object(folder / MANIFEST, "model").get("files")
    return files if isinstance(files, list) else []
