"""Signatures, and the footers under them. Each ends where the writer starts to speak again."""

import re

from tactful.english import mail
from tactful.english.disguises import RUDE_WORDS
from tactful.english.words import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, OBJECT_PRONOUNS, VERBS
from tactful.text.earlier_mail import QUOTE, earlier_mail_at
from tactful.text.lines import Block, Lines

_WORD = re.compile(r"[^\W\d_][\w']*+")
_DIVIDER = re.compile(r"[-–—_=*~ ]++$|\[(?:cid|image):.*\]$")
_CONTACT = re.compile(
    r"(?<![\d-])(?!\d{4}-\d\d-\d\d)\d[\d ().-]{6,}\d|\w@\w|www\.|https?://|\w\.(?:com|org)\b"
)
_AFTER_A_NAME = re.compile(r" ?[,|(•·]| [-–—/]| {2}")
_PLACEHOLDER = re.compile(r"\W*[{\[<].*[}\]>]$|(?:The|Your) .*[^.?!]$")
_SIGNED = re.compile(r"[-–—~]{1,2} ?(?=\w)")
_CLOSING_AND_NAME = re.compile(r"([^,/]{2,30})[,/] ?(?=\w)")
_CARD_LINES = 5
_WRAPPED = 60
_MARKDOWN = ("```", "# ", "## ", "### ", "![")


def signature_at(lines: Lines, index: int, said: int) -> Block | None:
    """`said` counts the lines that the writer has spoken so far, greetings and closings aside."""
    line = lines[index]
    if mail.DEVICE_NOTE.match(line):
        return Block(index, index, "signature")
    if mail.BANNER.match(line) and index < lines.final:
        return Block(index, _sentence_end(lines, index), "disclaimer")
    if _is_disclaimer(lines, index, said):
        return Block(index, _footers_end(lines, lines.paragraph(index)[-1], True), "disclaimer")
    following = lines.after(index)
    column = _name_after_closing(lines, index)
    if not said:
        # A mail may be nothing but a closing. More often, its thanks open it.
        is_closed = column or (mail.CLOSING.match(lines[lines.before(index)]) and _is_name(line))
        if not (is_closed and (_has_card(lines, index) or not (column or lines[following]))):
            return None
    first = following if _DIVIDER.match(line) else index
    if mail.LIST_FOOTER.match(lines[first]):
        return Block(index, _footers_end(lines, lines.paragraph(first)[-1], True), "signature")
    if column or _is_signed(lines, index, first):
        return Block(index, _footers_end(lines, first, _has_card(lines, first)), "signature", column)
    return None


def is_speech(line: str) -> bool:
    """Whether a line says something, as a greeting, a closing and a divider do not."""
    words = _words(line)
    greets = len(words) <= 3 and words and words[0] in mail.SALUTATIONS and not line.endswith((".", "?"))
    return bool(words) and not greets and not mail.CLOSING.match(line)


def _is_signed(lines: Lines, index: int, first: int) -> bool:
    """Whether line `first` is the writer's name. Line `index` is that one, or a divider above it."""
    line, above = lines[first], lines[lines.before(index)]
    if mail.CLOSING.match(line) or above.endswith(":"):
        return False
    if mail.CLOSING.match(above) or lines.typed[index] == "-- ":
        return (_is_name(line, loosely=True) and not lines[first + 1].endswith("?")) or _has_card(
            lines, first, 0
        )
    dash = _SIGNED.match(line)
    if not _is_name(line[dash.end() :] if dash else line) or (dash and above.startswith(("-", "–"))):
        return False
    is_last = not lines[lines.after(first)] or mail.DEVICE_NOTE.match(lines[lines.after(first)])
    above_words = _words(above)
    if above.endswith(",") and 0 < len(above_words) <= 4 and above_words[0] not in mail.SALUTATIONS:
        return (bool(is_last) and not lines[lines.before(index) - 1]) or _has_card(lines, first)
    if index == first and lines[index - 1] and not above.endswith((".", "?", "!")):
        return False
    # In a list of people, each has a card.
    is_listed = _CONTACT.search(above) and not _speaks(above)
    if not is_listed and (_has_card(lines, first) or _is_last_card(lines, first)):
        return True
    is_bare = line.istitle() and line[-1].isalpha() and not _AFTER_A_NAME.search(line)
    return bool(is_last) and (index != first or (is_bare and above.endswith((".", "?", "!"))))


def _is_last_card(lines: Lines, name: int) -> bool:
    """A full name and a firm's, at the very end, with no sentence under them."""
    rest = lines.paragraph(name, _CARD_LINES + 1)[1:]
    is_end = rest and rest[-1] == lines.final and not lines[name - 1]
    is_named = " " in lines[name] and _is_name(lines[name + 1])
    return bool(is_end and is_named) and not any(_is_personal(lines[n]) or _is_rude(lines[n]) for n in rest)


def _name_after_closing(lines: Lines, index: int) -> int:
    """Where the name starts in "Best, Dana". "Thanks, Dana" in mid-message thanks her."""
    found = _CLOSING_AND_NAME.match(lines[index])
    if not (found and mail.CLOSING.match(found[1]) and _is_name(lines[index][found.end() :])):
        return 0
    following = lines[index + 1]
    if _has_card(lines, index) or not lines[lines.after(index)] or (following and _is_name(following)):
        return lines.typed[index].find(found[0][len(found[1])]) + len(found[0]) - len(found[1])
    return 0


def _is_name(line: str, loosely: bool = False) -> bool:
    """Under a closing, a name may be in lower case, a team's, or a placeholder."""
    if loosely and _PLACEHOLDER.match(line) and not _speaks(line.partition(" ")[2]):
        return True
    name = _AFTER_A_NAME.split(line.strip("*_ "), maxsplit=1)[0]
    typed = [word for word in name.split() if word not in mail.NAME_PARTICLES]
    words = [word for word in _words(name) if len(word) > 1 and word not in mail.NAME_PARTICLES]
    if not 0 < len(typed) <= 5 or not typed[0][0].isalpha() or mail.AFTERTHOUGHT.match(line):
        return False
    # A full stop may end a lone name, an initial or "Ltd.".
    if line.endswith(("?", "!", ":")) or (line.endswith(".") and " " in line and len(line.split()[-1]) > 4):
        return False
    if FUNCTION_WORDS.intersection(words[1:]) or (words and words[0] in mail.SALUTATIONS) or _speaks(line):
        return False
    is_capitalised = not any(word[0].islower() for word in typed)
    if loosely:
        return is_capitalised or len(typed) <= 2
    if name.endswith(".") or (len(typed) == 1 and not FUNCTION_WORDS.isdisjoint(words)):
        return False
    return is_capitalised and mail.HEADING_WORDS.isdisjoint(words) and not any(map(str.isdigit, name))


def _has_card(lines: Lines, name: int, nearest: int = 1) -> bool:
    """Whether a job, a firm or a way to reach someone stands with this name, before anything is said."""
    rest = _AFTER_A_NAME.split(lines[name], maxsplit=1)[1:]
    is_past_gap = False
    for line in [*rest, *(lines[n] for n in range(name + nearest, name + _CARD_LINES + 1))]:
        is_past_gap = is_past_gap or not (line or lines[name + 1])
        if len(line) < _WRAPPED and mail.FOOTER_PHRASES.search(line) and not line.endswith("."):
            return not _is_rude(line)
        if _speaks(line) or len(line) > 2 * _WRAPPED or line.startswith(_MARKDOWN) or "](" in line:
            break
        if not is_past_gap and (_CONTACT.search(line) or mail.WORKPLACE.search(line)):
            return True
    return False


def _footers_end(lines: Lines, last: int, has_card: bool) -> int:
    index = last + 1
    while index <= lines.final:
        line = lines[index]
        if line:
            if QUOTE.match(line) or earlier_mail_at(lines, index, False) or line.startswith(_MARKDOWN):
                break
            if mail.AFTERTHOUGHT.match(line) or _is_rude(line):
                break
            is_plain = not (has_card or lines[index - 1] or _is_name(line, loosely=True))
            is_sentence = is_plain and _words(line) and not mail.WORKPLACE.search(line)
            is_under_card = has_card and lines[index - 1] and len(line) < _WRAPPED and not _is_personal(line)
            if not (_is_footer(lines, index) or is_under_card) and (_speaks(line) or is_sentence):
                break
            has_card = has_card or bool(_CONTACT.search(line) or mail.WORKPLACE.search(line))
            last = index = lines.paragraph(index)[-1] if len(line) > _WRAPPED else index
        index += 1
    return last


def _is_footer(lines: Lines, index: int) -> bool:
    line = lines[index]
    whole = lines.joined(lines.paragraph(index, 3)) if len(line) > _WRAPPED else line
    if mail.FOOTER_PHRASES.search(whole) or mail.DEVICE_NOTE.match(line) or line[0] in '"“':
        return True
    # Under a name, "Ring 555-0100." is the signature's. After a gap it may be an afterthought.
    return bool(_CONTACT.search(line) and (lines[index - 1] or not line.endswith(".")))


def _is_disclaimer(lines: Lines, index: int, said: int) -> bool:
    if not mail.DISCLAIMER_OPENING.match(lines[index]):
        return False
    paragraph = lines.joined(lines.paragraph(index)).lower()
    if ", so " in paragraph or not {"i", "i'm", "me", "my"}.isdisjoint(_words(paragraph)):
        return False
    return len(set(mail.LEGAL_PHRASES.findall(paragraph))) >= (2 if said else 4)


def _sentence_end(lines: Lines, index: int) -> int:
    """The last line of something wrapped."""
    ends = (n for n in lines.paragraph(index, 4) if len(lines[n]) < _WRAPPED or lines[n].endswith("."))
    return index if len(lines[index]) > 2 * _WRAPPED else next(ends, index)


def _speaks(line: str) -> bool:
    words = _words(line)
    if not mail.SPEECH_WORDS.isdisjoint(word for word in words if word != "it" or " IT " not in f" {line} "):
        return True
    orders = len(words) > 1 and words[0] in VERBS and words[1] in DETERMINERS | OBJECT_PRONOUNS
    return orders or (len(words) > 3 and not AUXILIARIES.isdisjoint(words[1:]) and not line.istitle())


def _is_personal(line: str) -> bool:
    """Short as a slogan, but a whole sentence about the matter at hand."""
    return line.endswith((".", "!")) and not {"i", "you", "it", "don't"}.isdisjoint(_words(line))


def _is_rude(line: str) -> bool:
    """No footer is, and this is the worst kind of line to hide."""
    return any(word.removesuffix("s").removesuffix("ing") in RUDE_WORDS for word in _words(line))


def _words(line: str) -> list[str]:
    return _WORD.findall(line.lower())
