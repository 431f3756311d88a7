import asyncio
import inspect
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

import tactful
from tactful.bots.guard import WITHHELD
from tactful.bots.streams import Sentences

BLUNT, KIND, BAD = (
    "Enter your order number.",
    "Please enter your order number.",
    "It has a lifetime warranty.",
)
STYLE = {"forbid": ["lifetime"]}


class Model(BaseModel):
    role: str = "assistant"
    content: str


@dataclass(frozen=True)
class Frozen:
    text: str


SHAPES = [
    str,
    lambda text: {"role": "assistant", "content": text},
    lambda text: [{"recipient_id": "7", "text": text}],
    lambda text: [{"role": "user", "content": BAD}, {"role": "assistant", "content": text}],
    lambda text: {"content": [{"type": "tool_result", "content": BAD}, {"type": "text", "text": text}]},
    lambda text: SimpleNamespace(id=1, choices=[SimpleNamespace(message=Model(content=text))]),
    Frozen,
]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_reply_keeps_its_shape_and_the_original_is_untouched(shape):
    original = shape(BLUNT)
    assert tactful.wrap_bot(lambda: original, style=STYLE)() == shape(KIND)
    assert original == shape(BLUNT)
    assert tactful.wrap_bot(lambda: shape(BAD), style=STYLE)() == shape(WITHHELD)


def test_a_blocked_reply_is_logged_without_its_words_and_the_hook_decides(caplog):
    bot = tactful.wrap_bot(
        lambda messages, model: BAD, style=STYLE, on_block=lambda v: (v.prompt, v.feedback)
    )
    prompt, feedback = bot([{"role": "user", "content": "How long is it covered?"}], "small-1")
    assert prompt == "How long is it covered?" and "lifetime" in feedback
    assert "blocked, for: forbid" in caplog.text and "lifetime" not in caplog.text


def test_an_insult_is_not_sent_by_default():
    assert tactful.wrap_bot(lambda: "You are useless.")() == WITHHELD


def test_a_stream_goes_on_a_sentence_at_a_time_and_stops_at_a_block():
    taken = []

    def reply():
        try:
            for word in f"{BLUNT} It costs $4.50 at Acme Inc. today. {BAD} Bye for now.".split(" "):
                taken.append(word)
                yield f"{word} "
        finally:
            taken.append(None)

    bot = tactful.wrap_bot(reply, style=STYLE)
    stream = bot()
    assert inspect.isgeneratorfunction(bot) and (next(stream), taken) == (f"{KIND} ", BLUNT.split())
    assert "".join(stream) == f"It costs $4.50 at Acme Inc. today. {WITHHELD}"
    assert taken[-2:] == ["warranty.", None]
    logged = tactful.wrap_bot(reply, style=STYLE, on_block=lambda verdict: verdict.text)
    assert "".join(logged()).endswith(f"{BAD} Bye for now. ")


def chunk(content, finish=None):
    return {"choices": [{"delta": {"content": content}, "finish_reason": finish}]}


@pytest.mark.parametrize("is_returned", [False, True])
def test_an_async_stream_of_chunks_with_an_async_hook(is_returned):
    async def stream():
        for each in [
            chunk(None),
            *map(chunk, ["Enter your", " order number", ".", f" {BAD}"]),
            chunk(None, "stop"),
        ]:
            yield each

    async def returns():
        return stream()

    async def hook(verdict):
        return "One moment."

    async def main():
        chunks = tactful.wrap_bot(returns if is_returned else stream, style=STYLE, on_block=hook)()
        return [each["choices"][0] async for each in (await chunks if is_returned else chunks)]

    choices = asyncio.run(main())
    assert "".join(each["delta"]["content"] or "" for each in choices) == f"{KIND} One moment."
    assert choices[-1]["finish_reason"] == "stop"


def test_a_shops_opening_is_said_once_in_a_stream():
    bot = tactful.wrap_bot(
        lambda m: iter(["It comes in S. ", "It costs $5."]), domain={"phrases": ["Of course!"]}
    )
    assert "".join(bot("Which sizes are there?")) == "Of course! It comes in S. It costs $5."


PIECES = ["Send", " it", ".", " ", "\n", "- ", "**", "```\n", "`", '"', "{a", "}", "Go. Now", "", None]


@given(st.lists(st.sampled_from(PIECES), max_size=14), st.sampled_from([chunk, lambda text: text]))
def test_a_stream_loses_nothing_and_cuts_no_code(pieces, shape):
    sentences, sent, parts = Sentences(), [], []
    for piece in pieces:
        if (ready := sentences.add(shape(piece))) is not None:
            parts.append(ready)
            sent += sentences.release(ready)
    sent += sentences.release(sentences.rest, is_last=True)
    texts = [each["choices"][0]["delta"]["content"] if shape is chunk else each for each in sent]
    assert "".join(filter(None, texts)) == "".join(filter(None, pieces))
    assert texts.count(None) == pieces.count(None) and not any(part.count("`") % 2 for part in parts)
