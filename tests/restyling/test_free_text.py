import pytest

from tactful.measure.analysis import Analysis
from tactful.restyling.free_text.checks import Original
from tactful.rewriting.checks import fault_in
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal
from tactful.text.edits import diff_edits


def fault(job, text, written, guide=None):
    source, candidate = Source(Analysis.of(text)), Analysis.of(written)
    proposal = Proposal(source, diff_edits(text, written, ""))
    return Original(source, Analysis.of(guide or text), job).fault_in(candidate) or fault_in(proposal)


@pytest.mark.parametrize(
    ("job", "text", "written"),
    [
        ("minimal", "Hello, could you please cancel my subscription?", "cancel subscription"),
        ("minimal", "I would like to close my account tomorrow.", "close acct tmrw"),
        ("minimal", "My card doesn't work.", "card not working"),
        (
            "enriched",
            "paris next month. flights hotels?",
            "Can you find flights and hotels in Paris next month?",
        ),
        ("enriched", "cant acess my acount", "Hello, I cannot access my account. Could you help me, please?"),
        ("enriched", "how do i top up", "Could you please explain how I can top up?"),
        ("enriched", "where is refund", "Could you please tell me where my refund is?"),
    ],
)
def test_a_faithful_version_passes(job, text, written):
    assert fault(job, text, written) is None


@pytest.mark.parametrize(
    ("job", "text", "written", "said"),
    [
        ("enriched", "send file", "Here is a fuller version: Please send the file.", "adds 'Here'"),
        ("enriched", "send file", "**Please** send the file.", "markup"),
        ("enriched", "fix my laptop", "Could you fix your laptop?", "who is meant"),
        ("enriched", "pay it by Friday", "If possible, please pay it by Friday.", "weakens"),
        ("enriched", "call me\nbring it", "Please call me. Bring it.", "line breaks"),
        ("minimal", "Please cancel my card.", "card", "leaves out 'cancel'"),
        ("minimal", "Is the shop open?", "shop is open", "into a statement"),
        ("minimal", "Fly me from Rome to Oslo.", "fly from Oslo Rome", "moves words"),
        ("enriched", "lost card", "I have lost my cart.", "adds 'cart'"),
        ("enriched", "flights paris", "Could you find cheap flights to Paris?", "adds 'cheap'"),
        ("enriched", "where is my refund?", "Your refund is on its way.", "adds"),
        ("enriched", "cancel order", "I have cancelled the order.", "offer"),
    ],
)
def test_an_unfaithful_version_fails(job, text, written, said):
    assert said in fault(job, text, written)


def test_the_built_in_engines_changes_are_allowed_but_only_whole():
    text, guide = "i need refund asap", "I need a refund as soon as possible."
    assert fault("enriched", text, "I would like a refund as soon as possible, please.", guide) is None
    assert "leaves out 'asap'" in fault("enriched", text, "I would like a refund, please.", guide)
