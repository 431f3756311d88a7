"""The secret that the browser extension and this user's server share."""

import hmac
import json
import secrets
from dataclasses import dataclass
from pathlib import Path

from tactful._storage import atomic_path, read_document
from tactful.errors import TactfulError

EXTENSION = Path(__file__).with_name("extension")
_KIND, _FORMAT = "pairing", 1


@dataclass(frozen=True)
class Pairing:
    """The file is read at each use, so that a running server follows a new token."""

    folder: Path

    @property
    def _file(self) -> Path:
        return self.folder / "pairing.json"

    def token(self) -> str | None:
        """None until one is made. A damaged file pairs with nothing."""
        try:
            token = read_document(self._file, _KIND, _FORMAT).get("token")
        except TactfulError:
            return None
        return token if isinstance(token, str) and token else None

    def renew(self) -> str:
        token = secrets.token_urlsafe(24)
        self.folder.mkdir(parents=True, exist_ok=True)
        with atomic_path(self._file, private=True) as partial:
            partial.write_text(json.dumps({"kind": _KIND, "format": _FORMAT, "token": token}), "utf-8")
        return token

    def proof(self, challenge: str) -> str | None:
        """Shows the extension that it is talking to its own server, before it sends the token or any text."""
        token = self.token()
        return token and hmac.new(token.encode(), challenge.encode(), "sha256").hexdigest()
