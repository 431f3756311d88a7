"""How well the writer's own words are told from the rest of an e-mail, by Tactful and by mail-parser-reply.

The mails are model-written. The patterns were tuned on `dev`, and `test` gives the figure.
In the files, %% parts the mails, | marks a line that is not the writer speaking, and ~ a closing, which may
go either way.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.record import record
from tactful.text.blocks import find_blocks

Reader = Callable[[list[str]], list[bool]]  # Whether each line is read.


def mails(split: str) -> Iterator[list[tuple[str, str]]]:
    """Each mail as the mark and the text of its lines."""
    for mail in (Path(__file__).with_name("data") / f"mails_{split}.txt").read_text("utf-8").split("\n%%\n"):
        yield [(line[0], line[1:]) if line[:1] in ("|", "~") else ("", line) for line in mail.splitlines()]


def by_tactful(lines: list[str]) -> list[bool]:
    blocks, read, start = find_blocks("\n".join(lines)), [], 0
    for line in lines:
        read.append(not any(block.start < start + len(line) and start < block.end for block in blocks))
        start += len(line) + 1
    return read


def by_library(lines: list[str]) -> list[bool]:
    """With all its languages. It is also given the rule for > quotes, and for answers between them."""
    from mailparser_reply import EmailReplyParser
    from mailparser_reply.constants import MAIL_LANGUAGES

    replies = EmailReplyParser(languages=list(MAIL_LANGUAGES)).read("\n".join(lines)).replies
    bodies = [reply.body for n, reply in enumerate(replies) if n == 0 or reply.body.startswith(">")]
    own = {line.strip() for body in bodies for line in body.splitlines() if not line.startswith(">")}
    return [line.strip() in own for line in lines]


def measure(split: str, reader: Reader, show: bool = False) -> dict[str, float]:
    right, total = Counter[str](), Counter[str]()
    for mail in mails(split):
        faults = []
        for (mark, line), is_read in zip(mail, reader([line for _, line in mail]), strict=True):
            if mark != "~" and any(map(str.isalpha, line)):
                part, count = ("rest", 1) if mark else ("own", len(re.split(r"(?<=[.?!]) (?=[A-Z])", line)))
                total[part] += count
                right[part] += count * (is_read != bool(mark))
                faults += [mark + line] * (is_read == bool(mark))
        total["mails"] += 1
        right["mails"] += not faults
        if show and faults:
            print(faults)
    return {
        "mails": total["mails"],
        "own_sentences": total["own"],
        "other_lines": total["rest"],
        "own_sentences_read": right["own"] / total["own"],
        "other_lines_skipped": right["rest"] / total["rest"],
        "mails_wholly_right": right["mails"] / total["mails"],
    }


if __name__ == "__main__":
    readers = {"tactful": by_tactful, "mail-parser-reply": by_library}
    if sys.argv[1:] == ["dev"]:
        print({name: measure("dev", reader, reader is by_tactful) for name, reader in readers.items()})
    else:
        record("mail", {name: measure("test", reader) for name, reader in readers.items()})
