"""Lines that are not the writer speaking: code, quotes, earlier mail, headers, signatures, disclaimers."""

import re
from collections.abc import Iterator

from tactful.text.spans import Span

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|\Z)")
_FENCE = re.compile(r"`{3,}(?=[^`]*+$)|~{3,}")
_INDENTED = re.compile(r"(?: {4}|\t)\s*+(?![-*+•] |\d{1,2}[.)] )\S")
_LOOKS_LIKE_CODE = re.compile(r"[;{}]$|\w\(.*\)|\S = \S")
_EARLIER_MAIL = re.compile(
    r"[-_= ]*+(?:original message|forwarded (?:message|by .*)|begin forwarded message:?)[-_= ]*+$|_{20,}+$",
    re.I,
)
_ATTRIBUTION = re.compile(
    r"(?:(?:On .*\d.*|.*@.*) (?:wrote|writes)|.* wrote on .*\d.*|Am .*\d.* schrieb .*|Le .*\d.* a écrit ?"
    r"|El .*\d.* escribió):$"
)
_HEADER = re.compile(r"\**(?:from|to|cc|bcc|date|sent|subject|reply-to):\**\s", re.I)
_SUBJECT = re.compile(r"subject:", re.I)
_DEVICE_NOTE = re.compile(r"(?:sent from my|sent via|get outlook for) [\w ]{1,30}\.?$", re.I)
_DISCLAIMER = re.compile(
    r"[\W_]*+(?:(?:confidentiality|privacy|legal) (?:notice|note|statement)|disclaimer:"
    r"|(?:the information (?:contained )?in )?this (?:e-?mail|message|communication|transmission)\b"
    r".{0,120}(?:confidential|privileged|intended (?:only|solely))"
    r"|if you (?:are not the intended recipient|(?:have )?received this (?:e-?mail|message) in error)"
    r"|please consider the environment)",
    re.I,
)
CLOSING = re.compile(
    r"(?:(?:many |with )?thanks(?: again| so much| a lot| in advance)?"
    r"|thank you(?: again| very much| so much)?"
    r"|thx|cheers|(?:thanks (?:and|&) )?(?:(?:with )?(?:best|kind|kindest|warm|warmest) )?regards|rgds|br"
    r"|best(?: wishes)?|all the best|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|yours|warmly"
    r"|respectfully|take care|love)[,.!]?$",
    re.I,
)
_POSTSCRIPT = re.compile(r"p\.? ?p?\.?s\b", re.I)
_SIGNED_NAME = re.compile(r"[-–—~] ?[A-Z][\w.'’-]*(?: [A-Z][\w.'’-]*){0,2}$")
_NAME = re.compile(
    r"[^\W\d][\w.'’-]*(?: [A-Z(][\w.'’()-]*){0,4}(?: ?[,|].*)?$|\W*[{\[<].*[}\]>]$|(?:The|Your) .*[^.?!]$"
)
# Every test for a kind of line looks at its start only, which keeps the work linear.
_LOOK = 200
_CONTACT = re.compile(r"\d[\d ().-]{6,}\d|\w@\w|www\.|https?://")
_CARD_LINES = 8


def find_blocks(text: str) -> list[Span]:
    lines = [match for match in _LINE.finditer(text) if match.group()]
    heads = [line.group().strip()[:_LOOK] for line in lines]
    spans = []
    for first, last, kind in _blocks(heads, [line.group()[:_LOOK].rstrip() for line in lines]):
        end = lines[last].start() + len(lines[last].group().rstrip("\r\n"))
        spans.append(Span(lines[first].start(), end, kind))
    return spans


def _blocks(heads: list[str], indented: list[str]) -> Iterator[tuple[int, int, str]]:
    index = 0
    in_code = False
    while index < len(heads):
        if heads[index]:
            # Some people indent their paragraphs, so code must be announced by a colon or look the part.
            after_gap = index > 1 and not heads[index - 1]
            announced = after_gap and (
                heads[index - 2].endswith(":") or _LOOKS_LIKE_CODE.search(heads[index])
            )
            in_code = bool((in_code or announced) and _INDENTED.match(indented[index]))
        found = (index, "block code") if in_code and heads[index] else _block_at(heads, index)
        if found:
            yield index, found[0], found[1]
            index = found[0]
        index += 1


def _block_at(heads: list[str], index: int) -> tuple[int, str] | None:
    """The last line and the kind of the block that starts on this line."""
    line, final = heads[index], len(heads) - 1
    if not line:
        return None
    following = [head for head in heads[index + 1 : index + 4] if head] + ["", ""]
    preceding = next((head for head in reversed(heads[max(0, index - 2) : index]) if head), "")
    if fence := _FENCE.match(line):
        ends = (n for n in range(index + 1, len(heads)) if heads[n].startswith(fence.group()))
        return next(ends, final), "block code"
    if line.startswith(">"):
        return index, "quote"
    if _EARLIER_MAIL.match(line):
        return final, "earlier mail"
    if _ATTRIBUTION.match(line):
        # With `>` quotes the writer may answer below them; without, the rest is the old message.
        return index if following[0].startswith(">") else final, "earlier mail"
    if (
        line.startswith("On ")
        and following[0].endswith("wrote:")
        and _ATTRIBUTION.match(f"{line} {following[0]}")
    ):
        return index + 1 if following[1].startswith(">") else final, "earlier mail"
    if _HEADER.match(line) and _HEADER.match(following[0]):
        end = next((n for n in range(index, len(heads)) if not _HEADER.match(heads[n])), len(heads))
        return (final, "earlier mail") if preceding else (end - 1, "header")
    if _SUBJECT.match(line):
        return index, "header"
    if line in ("--", "—") and index:
        return final, "signature"
    if _DEVICE_NOTE.match(line):
        return index, "signature"
    if index and _DISCLAIMER.match(line):
        return final, "disclaimer"
    if CLOSING.match(preceding) and _is_name(line, following[0]) and (index > 2 or not following[0]):
        ends = (n - 1 for n in range(index, len(heads)) if _POSTSCRIPT.match(heads[n]))
        return next(ends, final), "signature"
    if index and not following[0] and not preceding.startswith(("-", "–")) and _is_last_name(line, preceding):
        return index, "signature"
    if index > 1 and not heads[index - 1] and _is_contact_card(heads[index : index + _CARD_LINES + 1]):
        return final, "signature"
    return None


def _is_contact_card(lines: list[str]) -> bool:
    """A signature with no closing above it: a full name, and some way to reach its owner, at the very end."""
    is_name = bool(_SIGNED_NAME.match(f"-{lines[0]}")) and " " in lines[0] and lines[0][-1].isalpha()
    is_greeting = lines[0].split()[0].lower() in ("hi", "hello", "dear", "hey")
    return is_name and not is_greeting and len(lines) <= _CARD_LINES and any(map(_CONTACT.search, lines[1:]))


def _is_name(line: str, following: str) -> bool:
    ends_sentence = line.endswith(("?", "!")) or (line.endswith(".") and len(line.split()) > 2)
    return bool(_NAME.match(line)) and not (
        ends_sentence or _POSTSCRIPT.match(line) or following.endswith("?")
    )


def _is_last_name(line: str, preceding: str) -> bool:
    if not preceding.endswith((".", "?", "!")) or CLOSING.match(line):
        return False
    return bool(
        _SIGNED_NAME.match(line) or (_SIGNED_NAME.match(f"-{line}") and line.istitle() and line[-1] != ".")
    )
