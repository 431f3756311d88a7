from dataclasses import replace

from tactful._api import rewriter_for
from tactful.rewriting.proposal import Proposal
from tactful.web import limits
from tactful.web.access import Access
from tactful.web.allowance import Allowance
from tactful.web.app import build_app
from tactful.web.shelves import Shelves
from tests.web.test_guard import in_process

TEXT = "Send the plan. Send the notes. Send the files."


class Counting:
    """Stands where the reworder does, and calls `after` when it has done the second sentence."""

    stage, is_cheap = "sentences", True

    def __init__(self, after):
        self.after, self.done = after, 0

    def propose(self, source, aim):
        for sentence in source.message.sentences:
            self.done += 1
            if self.done == 2:
                self.after()
            yield Proposal(source, (), sentence=sentence)


def rewritten(allowance, proposer):
    plain = rewriter_for("polite", {"engine": "edits"})
    return allowance.bound(replace(plain, proposers=(proposer, *plain.proposers)))(TEXT)


def test_rewording_stops_says_where_and_leaves_time_for_edits(monkeypatch):
    proposer = Counting(lambda: monkeypatch.setattr(limits, "REWORDING_SECONDS", 0))
    result = rewritten(Allowance(), proposer)
    (warning,) = (each for each in result.warnings if each.code == "unfinished")
    assert proposer.done == 2 and result.edits
    assert TEXT[warning.start : warning.end] == "Send the notes. Send the files."


def test_work_stops_when_the_client_leaves():
    allowance = Allowance()
    proposer = Counting(allowance.__exit__)
    assert not rewritten(allowance, proposer).edits and proposer.done == 2


def test_each_message_of_a_batch_says_that_it_was_left_undone(monkeypatch):
    monkeypatch.setattr(limits, "REWRITING_SECONDS", 0)
    app, body = build_app(Shelves.load(), Access()), {"texts": ["Send the plan.", "Send the notes."]}
    for record in in_process(app, "POST", "http://localhost/v1/rewrite", json=body).json()["results"]:
        assert "unfinished" in [each["code"] for each in record["warnings"]] and not record.get("ready")
