"""Tells a translation from English text. A short string cannot show its language, but its file's name can."""

import re
from pathlib import PurePath

from tactful.english.words import FUNCTION_WORDS

_LANGUAGES = (
    "af|ar|bg|bn|ca|cs|cy|da|de|el|es|et|eu|fa|fi|fil|fr|ga|gl|he|hi|hr|hu|id|is|it|ja|ko|lt|lv|ms|nb|nl|nn|no"
    "|pl|pt|ro|ru|sk|sl|sq|sr|sv|sw|th|tl|tr|uk|vi|zh"
)
_FOREIGN = re.compile(
    rf"(?:.*[._-])?(?:{_LANGUAGES})(?:[_-](?:r?[A-Z]{{2}}|[A-Z][a-z]{{3}}|\d{{3}}))?(?:\.lproj)?"
)
_ENGLISH = re.compile(r"(?:.*[._-])?en(?:[_-]\w{2,3})?(?:\.lproj)?")
_WORD = re.compile(r"[\w']+")


def is_translation(name: str) -> bool:
    """As fr.json, app_de.arb, values-es/strings.xml and locales/pt-BR/common.json are."""
    path = PurePath(name)
    for part in (path.stem, *reversed(path.parent.parts[-2:])):
        if _ENGLISH.fullmatch(part):
            return False
        if _FOREIGN.fullmatch(part):
            return True
    return False


def shows_english(text: str) -> bool:
    """A folder named hr or uk may hold English, and so may a string that nobody has translated yet."""
    words = _WORD.findall(text.lower().replace("’", "'"))
    return any(len(word) > 2 and word.partition("'")[0] in FUNCTION_WORDS for word in words)
