"""A reader, a channel and a domain that `tactful fit` wrote in release 0.1.0 open whole, and still steer."""

import json
from pathlib import Path

import pytest

import tactful
from tactful.bots.domain_files import load_domain
from tactful.channels.channel_files import load_channel
from tactful.measure.reader_files import load_reader

RELEASE = Path(__file__).parent / "data/release"


def stored(kind):
    path = RELEASE / f"{kind}.json"
    document = json.loads(path.read_text(encoding="utf-8"))
    assert (document["kind"], document["format"]) == (kind, 1)
    return path, document


def test_a_reader():
    path, document = stored("reader")
    reader = load_reader(path)
    assert (reader.weights, reader.intercept, reader.linear) == (
        document["offsets"],
        document["intercept"],
        False,
    )
    shift = tactful.score("Thanks!", reader=path).politeness - tactful.score("Thanks!").politeness
    assert shift == pytest.approx(document["intercept"] + document["offsets"]["Gratitude"], abs=0.002)


def test_a_channel():
    path, document = stored("channel")
    channel = load_channel(path)
    assert (channel.at_risk, channel.unknown) == (set(document["at_risk"]), set(document["unknown"]))
    assert channel.survival == {"Gratitude": 1.0, "Please.Start": 0.0, "Subjunctive": 0.0}
    assert channel.counts == {name: row["count"] for name, row in document["strategies"].items()}
    text = "Could you send the report?"
    assert tactful.rewrite(text, channel=path, engine="edits").before < tactful.score(text).politeness


def test_a_domain():
    path, document = stored("domain")
    domain = load_domain(path)
    assert [(p.text, p.place, list(p.turns), p.count) for p in domain.phrases] == [
        (p["text"], p["place"], p["turns"], p["count"]) for p in document["phrases"]
    ]
    assert (list(domain.terms), list(domain.keep)) == (document["terms"], document["keep"])
    reply = tactful.rewrite("We don't have that jacket in stock.", domain=path, engine="edits")
    assert reply.rewrite.startswith("I'm sorry, ")
