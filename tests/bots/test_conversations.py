import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import tactful

SHOP = Path(__file__).parents[1] / "data/shop.json"
REPLIES = ["The jacket costs $59.99.", "We don't have it in red.", "We don't have it in blue."]


def test_threads_do_not_mix_conversations():
    bot = tactful.wrap_bot(lambda chat, turn: REPLIES[turn], domain=SHOP, group="chat")

    def talk(chat):
        return [bot(chat, turn) for turn in range(3)]

    alone = talk("alone")
    assert alone[0].startswith("Hello!") and "so sorry" in alone[1] and "so sorry" not in alone[2]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(talk, range(24))) == [alone] * 24


def test_the_customers_message_is_found_among_the_arguments():
    def reply(chat, message):
        """Answers."""
        return "It comes in S and M."

    bot = tactful.wrap_bot(reply, domain={"phrases": ["Of course!"]}, group="chat")
    assert bot("a", message="Which sizes are there?").startswith("Of course!")
    assert bot("b", "Is there an XL?") == "It comes in S and M."
    assert bot.__doc__ == "Answers."


def test_an_async_bot_stays_async():
    async def reply(message):
        return "Enter your order number."

    assert asyncio.run(tactful.wrap_bot(reply)("Hi")) == "Please enter your order number."


@pytest.mark.parametrize("reply", [None, {"tool": "Send it."}, "Send it. " * 20_000], ids=type)
def test_what_cannot_be_rewritten_passes_as_it_is(reply, caplog):
    assert tactful.wrap_bot(lambda: reply)() is reply
    assert "Send it" not in caplog.text


def test_the_bots_own_error_is_not_hidden():
    with pytest.raises(ZeroDivisionError):
        tactful.wrap_bot(lambda: 1 / 0)()


@pytest.mark.parametrize("options", [{"group": "chat"}, {"domain": "missing.json"}, {"to": "rude"}])
def test_a_wrong_set_up_fails_at_once(options):
    with pytest.raises(tactful.TactfulError):
        tactful.wrap_bot(lambda message: message, **options)
