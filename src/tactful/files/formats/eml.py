"""One e-mail, as a mail program saves it."""

import re
from collections.abc import Sequence

from tactful.files.formats import Format, has_telling_name
from tactful.files.mail import COLUMNS, MAX_MAIL_BYTES, mail_row
from tactful.files.rows import Contents
from tactful.files.source import Source

# A pasted mail has From: and To: too, but none of these.
_MADE_BY_A_PROGRAM = re.compile(
    rb"(?:[\w-]+:.*\n(?:[ \t]+\S.*\n)*)*?(?:mime-version|message-id|content-transfer-encoding):",
    re.IGNORECASE,
)


def _recognises(source: Source) -> bool:
    return not has_telling_name(source) and bool(_MADE_BY_A_PROGRAM.match(source.first_bytes()))


def _read(source: Source, expect: Sequence[str]) -> Contents:
    return Contents(iter([mail_row(source.binary().read(MAX_MAIL_BYTES + 1), 1, source)]), COLUMNS)


FORMAT = Format("eml", (".eml",), _read, recognises=_recognises)
