"""Reads a user's dialogs: a row for each turn, for each conversation, or for each history and its reply."""

from collections.abc import Callable, Iterator
from itertools import groupby, islice
from pathlib import Path

from tactful.errors import TactfulError
from tactful.files.rows import Row
from tactful.files.tables import TEXT_NAMES, Table, read_table
from tactful.papers.polite_rl.history import decoded, turns_of
from tactful.papers.polite_rl.training.dialogs import Example
from tactful.text.message import checked_text

FEWEST_REPLIES, MOST_REPLIES = 50, 500_000
_CONVERSATION = ("conversation", "conversation id", "dialog", "dialog id", "dialogue", "dialogue id")
_SPEAKER = ("speaker", "role", "sender", "author", "from")
# In order of preference: beside an assistant, "system" is its instructions and no part of the dialog.
_AGENTS = ("assistant", "agent", "bot", "chatbot", "shop", "support", "system")
_NOT_SPOKEN = {"system", "developer", "tool", "function"}
_TURNS_REMEMBERED = 16

Turns = list[tuple[str, str]]  # Speaker and text.


def read_dialogs(
    path: Path, column: str | None, group: str | None, agent: str | None, notify: Callable[[str], None]
) -> list[Example]:
    expect = [*filter(None, (column, group)), "history", "reply", "messages", *_SPEAKER, *TEXT_NAMES]
    with read_table(path, expect, otherwise="csv") as table:
        for note in table.notes:
            notify(note)
        if history := table.find_column("history"):
            found = _pairs(table, history, table.column(column or "reply", "--column"), group)
        elif messages := table.find_column("messages"):
            chats = {str(row.line): _chat(table, row, messages) for row in _rows(table)}
            found = _answers(table.name, chats, agent)
        elif speaker := table.find_column(*_SPEAKER):
            found = _answers(table.name, _conversations(table, speaker, column, group), agent)
        else:
            listed = ", ".join(repr(name[:60]) for name in table.columns[:30]) or "none"
            raise TactfulError(
                f"{table.name} does not look like dialogs. Its columns are: {listed}. Give it the columns "
                "conversation, speaker and text; or history and reply; or messages."
            )
        examples = list(islice(found, MOST_REPLIES + 1))
    if len(examples) > MOST_REPLIES:
        raise TactfulError(f"{path} has over {MOST_REPLIES:,} replies, which is the limit. Take a sample.")
    whole = [example for example in examples if example.history and example.reply]
    if len(whole) < FEWEST_REPLIES:
        raise TactfulError(
            f"{path} has {len(whole)} replies to a customer, and training needs {FEWEST_REPLIES}. Add more."
        )
    if len(whole) < len(examples):
        notify(f"Rows skipped for an empty history or reply: {len(examples) - len(whole):,}.")
    return whole


def read_texts(path: Path, column: str | None, notify: Callable[[str], None]) -> list[str]:
    """A domain's messages, for word vectors."""
    with read_table(path, [column] if column else TEXT_NAMES) as table:
        for note in table.notes:
            notify(note)
        column = table.text_column(column)
        texts = [text for row in _rows(table) if (text := _checked(table, row, table.text(row, column)))]
    if not texts:
        raise TactfulError(f"{path} has no messages. Check the file and --column.")
    return texts


def _rows(table: Table) -> Iterator[Row]:
    for row in table:
        if row.error:
            raise TactfulError(f"{table.name}, line {row.line}: {row.error}. Correct or remove it.")
        yield row


def _checked(table: Table, row: Row, text: object) -> str:
    try:
        return checked_text(text).strip()
    except TactfulError as error:
        raise TactfulError(f"{table.name}, line {row.line}: {error}") from error


def _pairs(table: Table, history: str, reply: str, group: str | None) -> Iterator[Example]:
    group = table.column(group, "--group") if group else table.find_column(*_CONVERSATION)
    for row in _rows(table):
        cell = row.fields.get(history)
        turns = cell if isinstance(cell, list) else turns_of(table.text(row, history))
        said = tuple(filter(None, (_checked(table, row, turn) for turn in turns)))
        conversation = table.text(row, group) if group else str(row.line)
        yield Example(said[-_TURNS_REMEMBERED:], _checked(table, row, table.text(row, reply)), conversation)


def _chat(table: Table, row: Row, column: str) -> Turns:
    messages = decoded(row.fields.get(column))
    if not isinstance(messages, list) or not all(
        isinstance(each, dict) and isinstance(each.get("role"), str) for each in messages
    ):
        raise TactfulError(
            f"{table.name}, line {row.line}: {column!r} must be a list of objects with a role and a content. "
            "Correct or remove it."
        )
    return [(each["role"], _checked(table, row, each.get("content") or "")) for each in messages]


def _conversations(table: Table, speaker: str, column: str | None, group: str | None) -> dict[str, Turns]:
    text = table.text_column(column)
    group = table.column(group or table.find_column(*_CONVERSATION) or _CONVERSATION[0], "--group")
    conversations: dict[str, Turns] = {}
    name = ""
    for row in _rows(table):
        # People often name a conversation only on its first row.
        name = table.text(row, group).strip() or name
        turn = (table.text(row, speaker), _checked(table, row, table.text(row, text)))
        conversations.setdefault(name, []).append(turn)
    return conversations


def _answers(file: str, conversations: dict[str, Turns], agent: str | None) -> Iterator[Example]:
    speakers = dict.fromkeys(_plain(speaker) for turns in conversations.values() for speaker, _ in turns)
    chosen = next((name for name in ([_plain(agent)] if agent else _AGENTS) if name in speakers), None)
    if speakers and chosen is None:
        problem = f"has no speaker named {agent!r}" if agent else "does not say which speaker is the agent"
        listed = ", ".join(repr(name[:40]) for name in islice(speakers, 10))
        raise TactfulError(f"{file} {problem}. Its speakers are: {listed}. Name one with --agent.")
    silent = _NOT_SPOKEN - {chosen}
    for name, turns in conversations.items():
        spoken = [(_plain(who) == chosen, text) for who, text in turns if text and _plain(who) not in silent]
        history: tuple[str, ...] = ()
        for by_agent, run in groupby(spoken, key=lambda turn: turn[0]):
            said = " ".join(text for _, text in run)
            if by_agent and history:
                yield Example(history, said, name)
            history = (*history, said)[-_TURNS_REMEMBERED:]


def _plain(speaker: str) -> str:
    return speaker.strip().casefold()
