"""gettext catalogues: the English translation where there is one, and otherwise the source's own words."""

import re
from collections.abc import Iterator

from tactful.checking.formats import Format
from tactful.checking.passages import Passage, unescaped
from tactful.errors import TactfulError

# polib tells no offsets, so the strings are found again.
_STRING = r'"((?>(?:[^"\\\r\n]++|\\.)*))"'
_FIELD = re.compile(rf"(?<![^\r\n])[ \t]*+(msgid|msgid_plural|msgstr)(?:\[\d+\])?((?>(?:\s*+{_STRING})+))")
_ESCAPE = re.compile(r"\\.")


def _read(text: str, name: str) -> Iterator[Passage]:
    import polib

    def passage(field: re.Match[str]) -> Passage:
        spans = (string.span(1) for string in re.compile(_STRING).finditer(text, *field.span(2)))
        # A msgid is the key that the program looks up, so it must be changed there.
        value = unescaped(text, spans, _ESCAPE, polib.unescape)
        return Passage(*value, "template", editable=field[1] == "msgstr", escaped=polib.escape)

    try:
        # It would open a text of one line as a path, and it ends lines at more characters than gettext does.
        catalogue = polib.pofile(re.sub("[\v\f\x1c-\x1e\x85\u2028\u2029]", " ", text) + "\n")
    except (OSError, ValueError) as error:
        raise TactfulError(f"{name} is not a valid gettext file ({error}). Correct it.") from error
    language = re.split("[-_@.]", catalogue.metadata.get("Language", "").strip().lower())[0]
    entries: list[list[Passage]] = []
    for field in _FIELD.finditer(text):
        if field[1] == "msgid" or not entries:
            entries.append([])
        entries[-1].append(passage(field))
    for entry in (entry for entry in entries if entry[0].text):
        source = [each for each in entry if not each.editable]
        translated = [each for each in entry if each.editable and each.text]
        if language in ("en", "english"):
            yield from translated or source
        else:
            yield from source if language else source + translated


FORMAT = Format("gettext", (".po", ".pot"), _read)
