"""An editor's document as `check` would read it."""

import re
from dataclasses import dataclass
from pathlib import Path

from pygls.workspace import TextDocument

from tactful.checking.documents import check_document
from tactful.checking.findings import Finding
from tactful.checking.formats import format_of
from tactful.checking.passages import blanked
from tactful.checking.settings import Settings, load_settings
from tactful.errors import TactfulError

# For a document whose name does not tell.
_FORMATS = {
    "markdown": "markdown",
    "restructuredtext": "rst",
    "json": "json",
    "yaml": "yaml",
    "mail": "message",
}
_COMMIT_LANGUAGES = ("gitcommit", "git-commit")
_COMMIT_FILES = ("COMMIT_EDITMSG", "MERGE_MSG", "TAG_EDITMSG", "SQUASH_MSG")
# Git drops its comments, and the diff under the scissors. A comment that is a switch must still be seen.
_NOT_COMMITTED = re.compile(r"^# -+ >8 -+(?s:.*)|^#(?![ \t]*tactful:).*", re.MULTILINE)


@dataclass(frozen=True)
class Buffer:
    """One version of it."""

    text: str
    path: Path
    language: str
    settings: Settings

    @classmethod
    def of(cls, document: TextDocument, root: str | None) -> "Buffer":
        """One that is not a file yet counts as lying in the project's folder."""
        is_file = document.uri.startswith("file:")
        path = Path(document.path) if is_file else Path(root or Path.cwd(), document.filename or "untitled")
        return cls(document.source, path, document.language_id or "", load_settings(near=path.parent))

    def findings(self, engine: str | None) -> list[Finding]:
        """It has none where it is excluded, or cannot be parsed, as JSON often cannot in mid-edit."""
        if self.settings.excludes(self.path):
            return []
        text = self.text
        if self.language in _COMMIT_LANGUAGES or self.path.name in _COMMIT_FILES:
            text = _NOT_COMMITTED.sub(blanked, text)
        try:
            format = format_of(self.path)
            format = _FORMATS.get(self.language, format) if format == "text" else format
            return check_document(text, format, self.settings, str(self.path), engine)
        except TactfulError:
            return []
