"""The findings that a team has accepted for now, so that only new ones fail. Lines may move."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from tactful._storage import read_document, write_document
from tactful.checking.findings import Finding
from tactful.errors import TactfulError

FORMAT = 1


class Baseline:
    """For each file, named from the baseline's own folder, a fingerprint of each finding."""

    def __init__(self, path: Path, may_be_new: bool = False) -> None:
        self._path = path
        self._files: dict[str, list[str]] = {}
        if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on a long name.
            if may_be_new:
                return
            raise TactfulError(f"There is no baseline at {path}. Add --update-baseline to write one.")
        files = read_document(path, "baseline", FORMAT).get("files")
        lists = files.values() if isinstance(files, dict) else [None]
        if not all(isinstance(marks, list) and all(isinstance(m, str) for m in marks) for marks in lists):
            raise TactfulError(
                f"{path} is not a baseline, or is damaged. Check the path, or delete the file."
            )
        self._files = dict(files or {})

    def new_in(self, file: Path, findings: Iterable[Finding]) -> list[Finding]:
        """A second copy of an accepted sentence is new."""
        left, new = Counter(self._files.get(self._name(file), ())), []
        for finding in findings:
            mark = _fingerprint(finding)
            left[mark] -= 1
            if left[mark] < 0:
                new.append(finding)
        return new

    def accept(self, file: Path, findings: Sequence[Finding]) -> None:
        self._files[self._name(file)] = sorted(map(_fingerprint, findings))

    def save(self) -> None:
        """Files that this run did not check keep their entries, while they exist."""
        folder = self._path.resolve().parent
        files = {
            name: marks for name, marks in sorted(self._files.items()) if marks and (folder / name).exists()
        }
        write_document(self._path, "baseline", FORMAT, {"files": files})

    def _name(self, file: Path) -> str:
        return Path(os.path.relpath(file.resolve(), self._path.resolve().parent)).as_posix()


def _fingerprint(finding: Finding) -> str:
    # A newer scorer may call rude what an older one called blunt.
    rule = finding.rule if finding.level == "style" else "harsh"
    digest = hashlib.sha256(" ".join(finding.text.split()).encode(errors="replace")).hexdigest()
    return f"{rule} {digest[:16]}"
