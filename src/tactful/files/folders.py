"""Lists the files of a folder that hold its data."""

import os
import re
from pathlib import Path
from typing import NoReturn

from tactful.errors import TactfulError

_BOOKKEEPING = (".", "_", "~$")


def data_files(folder: Path) -> list[Path]:
    """Relative paths, with part-2 before part-10. What cannot be listed is an error."""

    def refuse(error: OSError) -> NoReturn:
        cause = "it is a link that leads nowhere" if isinstance(error, FileNotFoundError) else error.strerror
        raise TactfulError(f"Cannot read {error.filename}: {cause}. Mend it, or move it out of {folder}.")

    found = []
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith(_BOOKKEEPING)]
        for path in (Path(parent, name) for name in names if not name.startswith(_BOOKKEEPING)):
            try:
                path.stat()
            except OSError as error:
                refuse(error)
            if path.is_file():
                found.append(path.relative_to(folder))
    return sorted(found, key=lambda path: (re.sub(r"\d+", lambda n: n[0].zfill(20), path.as_posix()), path))
