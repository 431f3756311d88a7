"""FED (Mehri and Eskenazi 2020): people chatting with another person or with a bot. For evaluation only."""

from collections.abc import Iterator

from tactful.datasets.messages import Turn
from tactful.datasets.parsing import read_json


def fed_turns() -> Iterator[Turn]:
    """The user's turns in the whole dialogs. Entries with a `response` are excerpts of the same dialogs."""
    for number, entry in enumerate(read_json("fed", "fed_data.json")):
        if "response" not in entry:
            for line in entry["context"].split("\n"):
                speaker, _, text = line.partition(":")
                if speaker == "User":
                    yield Turn(text.strip(), str(number), to_bot=entry["system"] != "Human")
