import json

import pytest

from tactful.errors import TactfulError
from tactful.files.tables import write_table
from tactful.papers.polite_rl.training.dialog_files import read_dialogs
from tactful.papers.polite_rl.training.dialogs import Example, hold_out, simmc_examples

COUNT = 30
EXPECTED = [
    pair
    for n in range(COUNT)
    for pair in [((f"Hat {n}?",), "Yes. Red."), ((f"Hat {n}?", "Yes. Red.", "Thanks"), "Bye!")]
]


def turns(n, customer="user", agent="assistant"):
    return [(customer, f"Hat {n}?"), (agent, "Yes."), (agent, "Red."), (customer, "Thanks"), (agent, "Bye!")]


def rows_of_turns(**speakers):
    return [
        {"conversation": n, "speaker": who, "text": text}
        for n in range(COUNT)
        for who, text in turns(n, **speakers)
    ]


def chat(n):
    return [{"role": who, "content": text} for who, text in [("system", "Be kind."), *turns(n)]]


def read(path, rows, column=None, group=None, agent=None):
    with write_table(path) as writer:
        for row in rows:
            writer.write(row)
    return [(each.history, each.reply) for each in read_dialogs(path, column, group, agent, print)]


SHAPES = {
    "turns": rows_of_turns(),
    "system as the agent": rows_of_turns(customer="USER", agent=" SYSTEM "),
    "interleaved": [row for start in range(5) for row in rows_of_turns()[start::5]],
    "named once": [row | {"conversation": ""} if n % 5 else row for n, row in enumerate(rows_of_turns())],
    "chats": [{"messages": chat(n)} for n in range(COUNT)],
    "history in lines": [{"history": "\r\n".join(history), "reply": reply} for history, reply in EXPECTED],
    "history as a list": [{"history": list(history), "reply": reply} for history, reply in EXPECTED],
    "history as JSON": [{"history": json.dumps(history), "reply": reply} for history, reply in EXPECTED],
}


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_file_gives_the_same_examples(tmp_path, shape, suffix):
    assert read(tmp_path / f"dialogs.{suffix}", SHAPES[shape]) == EXPECTED


def test_options_name_the_columns_and_the_agent(tmp_path):
    rows = [
        {"Ticket": row["conversation"], "Role": row["speaker"], "Said": row["text"]}
        for row in rows_of_turns(agent="Ana")
    ]
    assert read(tmp_path / "dialogs.csv", rows, "said", "ticket", "ana") == EXPECTED


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (rows_of_turns()[:10], "has 4 replies"),
        (rows_of_turns(agent="Ana"), "'user', 'ana'. Name one with --agent"),
        ([{"speaker": "user", "text": "Hi"}], "--group"),
        ([{"text": "Hi"}], "does not look like dialogs"),
        ([{"messages": chat(0)}, {"messages": ["Hi"]}], "line 2: 'messages' must be a list of objects"),
        ([{"history": [3], "reply": "Hi"}], "line 1: A message must be text"),
    ],
)
def test_a_file_that_cannot_be_learned_from_says_why(tmp_path, rows, cause):
    with pytest.raises(TactfulError, match=cause):
        read(tmp_path / "dialogs.jsonl", rows)


@pytest.mark.parametrize("conversations", [1, 40])
def test_held_out_examples_are_not_trained_on(conversations):
    examples = [Example(("Hi",), str(n), str(n % conversations)) for n in range(120)]
    training, held_out = hold_out(examples, seed=0)
    assert 5 <= len(held_out) < len(training) == 120 - len(held_out)
    shared = {each.conversation for each in training} & {each.conversation for each in held_out}
    assert len(shared) == (conversations == 1)


@pytest.mark.needs_data
def test_recommendations_are_a_part_of_simmc():
    everything, recommendations = simmc_examples("devtest"), simmc_examples("devtest", True)
    assert (len(everything), len(recommendations)) == (14006, 5404)
    assert set(recommendations) < set(everything)
