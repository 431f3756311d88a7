"""Requests made from the published description get no 500, and replies that fit it."""

import json

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.fixture(scope="module")
def description(server):
    return schemathesis.openapi.from_url(f"{server.url}/openapi.json")


@pytest.mark.parametrize(
    ("shape", "fields"),
    [
        ("Score", {"stings", "sentences", "skipped"}),
        ("SentenceScore", {"politeness", "formality"}),
        ("Sting", {"start", "end", "kind", "reason"}),
        ("Rewrite", {"ready", "skipped"}),
        ("Edit", {"kind", "group", "reason"}),
    ],
)
def test_the_records_fields_are_described(description, shape, fields):
    assert fields <= description.raw_schema["components"]["schemas"][shape]["properties"].keys()


def test_every_level_is_described(description):
    level = description.raw_schema["components"]["schemas"]["RewriteRequest"]["properties"]["to"]
    assert json.dumps(["direct", "firm", "neutral", "polite", "very-polite"]) in json.dumps(level)


@pytest.mark.parametrize("route", ["/v1/score", "/v1/rewrite", "/v1/restyle", "/v1/check"])
@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
@given(st.data())
@settings(max_examples=20, suppress_health_check=list(HealthCheck))
def test_the_api_keeps_to_its_description(description, route, mode, data):
    case = data.draw(description[route]["POST"].as_strategy(generation_mode=mode))
    case.call_and_validate(checks=CHECKS, timeout=120)


# Most bodies made from the description alone name a reader that does not exist, and stop at a 422.
MESSAGES = st.lists(st.sampled_from(["Send it.", "Could you", " thanks!", "\n"]) | st.text(max_size=8)).map(
    "".join
)
READERS = st.sampled_from(["default", "average", "manager", {"intercept": 100, "coefs": {"Gratitude": -100}}])
KEEP = st.lists(MESSAGES.filter(lambda term: len(term) < 50), max_size=3)
OPTIONS = {
    "/v1/score": {"reader": READERS},
    "/v1/rewrite": {
        "to": st.sampled_from(["direct", "firm", "very-polite"]) | st.floats(-3, 3),
        "formality": st.sampled_from(["formal", "casual"]),
        "keep": KEEP,
        "alternatives": st.integers(0, 3),
        "sender": READERS,
        "receiver": READERS,
        "channel": st.sampled_from(["english-spanish", {"at_risk": [], "safe": []}]),
        "avoid": st.just(["Please", "Command"]),
        "domain": st.just("shop") | st.fixed_dictionaries({"keep": KEEP}),
        "history": st.lists(MESSAGES, max_size=2),
        "prompt": MESSAGES,
    },
    "/v1/restyle": {"steps": st.integers(1, 4), "seed": st.integers(), "keep": KEEP},
}


@pytest.mark.parametrize("route", OPTIONS)
@given(st.data())
@settings(max_examples=25, suppress_health_check=list(HealthCheck))
def test_any_mix_of_sound_options_is_answered(description, route, data):
    needed = {"style": st.sampled_from(["minimal", "enriched"])} if route == "/v1/restyle" else {}
    body = data.draw(st.fixed_dictionaries(needed, optional=OPTIONS[route]))
    body |= data.draw(
        st.fixed_dictionaries({"text": MESSAGES})
        | st.fixed_dictionaries({"texts": st.lists(MESSAGES, max_size=2)})
    )
    case = description[route]["POST"].Case(body=body, media_type="application/json")
    assert case.call_and_validate(checks=CHECKS, timeout=120).status_code == 200
