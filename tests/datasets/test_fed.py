import pytest

from tactful.datasets.fed import fed_turns


@pytest.mark.needs_data
def test_each_whole_dialog_gives_its_users_turns_once():
    turns = list(fed_turns())
    assert [len({turn.dialog for turn in turns if turn.to_bot == bot}) for bot in (False, True)] == [41, 84]
    assert len(turns) == 920
    assert not any(turn.text.startswith(("User:", "System:")) for turn in turns)
