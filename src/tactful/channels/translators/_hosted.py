"""What the hosted translators share: their settings, and the shape of their answers."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from tactful.errors import TactfulError
from tactful.services import host


class Host(host.Host):
    def post(
        self, path: str, body: Any, read: Callable[[Any], Any], headers: Mapping[str, str] | None = None
    ) -> list[str]:
        """Send JSON, and return the translations that `read` picks out of the answer."""
        answer = self.send(path, body, headers)
        try:
            translations = read(answer)
        except (LookupError, TypeError):
            translations = None
        if not isinstance(translations, list) or not all(isinstance(text, str) for text in translations):
            raise self.strange_answer()
        return [text.encode(errors="replace").decode() for text in translations]


def language_and_address(settings: str, example: str) -> tuple[str, str]:
    """Split `LANGUAGE@ADDRESS`. The address is empty if there is none."""
    language, at, address = settings.partition("@")
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}", language):
        raise TactfulError(f"The translator needs a language code after the colon, as in {example}")
    return language, host.checked_address(address, "The translator's address") if at else ""
