"""False alarms of `tactful check` on the READMEs of installed packages, and what it finds in blunt e-mail.

The packages are halved by a checksum of their names. The rules were tuned on the `dev` half.
"""

import json
import zlib
from importlib import metadata
from pathlib import Path

from benchmarks.record import record
from tactful.checking.documents import check_document
from tactful.checking.formats import format_of
from tactful.checking.settings import Settings

SHORTEST_README = 1500


def readmes(half: str) -> dict[Path, str]:
    found = {}
    for package in metadata.distributions():
        name, text = package.metadata["Name"], package.metadata.get("Description") or ""
        is_markdown = "markdown" in package.metadata.get("Description-Content-Type", "")
        in_half = ("test", "dev")[zlib.crc32(name.encode()) % 2] == half
        if in_half and name != "tactful" and len(text) > SHORTEST_README:
            found[Path(f"{name}.{'md' if is_markdown else 'rst'}")] = text
    return found


def false_alarms(half: str) -> dict[str, int]:
    texts = readmes(half)
    problems = [
        each for path, text in texts.items() for each in check_document(text, format_of(path), Settings())
    ]
    for problem in problems:
        print(problem.level, problem.text)
    words = sum(len(text.split()) for text in texts.values())
    return {"readmes": len(texts), "words": words, "findings": len(problems)}


def blunt_email() -> dict[str, int]:
    lines = Path(__file__).with_name("data").joinpath("blunt_email.txt").read_text("utf-8").splitlines()
    files = {"templates.json": json.dumps(lines, indent=0), "manual.md": "\n\n".join(lines)}
    found = {
        name: len(
            {
                text.count("\n", 0, each.start)
                for each in check_document(text, format_of(Path(name)), Settings())
            }
        )
        for name, text in files.items()
    }
    return {"messages": len(lines), **found}


if __name__ == "__main__":
    record("check", {"dev": false_alarms("dev"), "test": false_alarms("test"), "blunt_email": blunt_email()})
