import pytest

from tactful.measure.analysis import Analysis
from tactful.rewriting.checks import fault_in
from tactful.rewriting.editing.source import Source
from tactful.rewriting.free_text.checks import Original
from tactful.rewriting.proposal import Proposal
from tactful.text.edits import diff_edits


def fault(job, text, written, guide=None):
    source, candidate = Source(Analysis.of(text)), Analysis.of(written)
    proposal = Proposal(source, diff_edits(text, written, ""))
    return Original(source, Analysis.of(guide or text), job).fault_in(candidate) or fault_in(proposal)


@pytest.mark.parametrize(
    ("job", "text", "written"),
    [
        ("politeness", "Send me the report.", "Would you mind sending me the report? Thank you so much!"),
        ("politeness", "Send me the report.", "Hi, when you have a moment, could you send me the report?"),
        (
            "politeness",
            "You need to fix this by Friday.",
            "I'd appreciate it if you could fix this by Friday.",
        ),
        ("politeness", "Why did you change the date?", "Could you let me know why you changed the date?"),
        ("politeness", "Don't restart the server.", "Please do not restart the server. Thanks!"),
        ("politeness", "We can't refund it.", "I'm sorry, but we cannot refund it."),
        ("politeness", "I want a new key.", "Could I please have a new key?"),
        ("politeness", "Tell me the price.", "I was wondering if you could tell me the price."),
        ("politeness", "Can I leave at five?", "May I please leave at five? Thank you very much."),
        ("politeness", "I want you to call Tom and Anna.", "Could you please call Tom and Anna?"),
        ("politeness", "Send it to me for review.", "I was wondering if you might send it to me for review."),
        ("politeness", "You have to sign in.", "I would really appreciate it if you could sign in."),
        ("politeness", "I want to cancel my order.", "Could I please cancel my order?"),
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
        ("politeness", "Send the file.", "Here is a politer version: Please send the file.", "adds 'Here'"),
        ("politeness", "Send the file.", "Sure! Could you send the file?", "adds 'Sure'"),
        ("politeness", "Send the file.", "Please send the file for the audit.", "adds 'audit'"),
        ("politeness", "Send the file.", "I'll send the file.", "adds"),
        ("politeness", "Send the file.", "Of course I can send the file.", "adds"),
        ("politeness", "Send the file.", "I can send the file, please.", "offer"),
        ("politeness", "Send the file.", "Sorry, my fault. Please send the file.", "adds 'fault'"),
        ("politeness", "Send the file.", "Please send the file. Please send the file.", "adds"),
        ("politeness", "Send the file.", "**Please** send the file.", "markup"),
        ("politeness", "Send the file.", "Please send the file.\x1b", "symbols"),
        ("politeness", "Send the signed file.", "Please send the file.", "leaves out 'signed'"),
        ("politeness", "Turn off the heating.", "Please turn on the heating.", "leaves out 'off'"),
        ("politeness", "Pay before you ship.", "Please ship before you pay.", "moves words"),
        ("politeness", "Don't call, write.", "Please call, don't write.", "moves words"),
        ("politeness", "Fix my laptop.", "Could you fix your laptop?", "who is meant"),
        ("politeness", "Send the file.", "Could I please send the file?", "who is meant"),
        ("politeness", "Can I leave?", "Could you please leave?", "who is meant"),
        ("politeness", "Send the money to Anna.", "Would you be able to send the money for Anna?", "'to'"),
        ("politeness", "Turn on the heating.", "Could you please turn the heating?", "'on'"),
        ("politeness", "Call Tom and Anna.", "Please call Tom about Anna.", "'and'"),
        ("politeness", "Delete this file.", "Please delete any file.", "'this'"),
        ("politeness", "We might refund you.", "Sorry, we do refund you.", "'might'"),
        ("politeness", "Your account is closed.", "Sorry, your account may be closed.", "'may'"),
        ("politeness", "The order is late.", "Sorry, the order is very late.", "'very'"),
        ("politeness", "Is the shop open?", "The shop is open.", "into a statement"),
        ("politeness", "The shop is closed.", "Is the shop closed?", "into a statement"),
        ("politeness", "The server was down.", "Sorry, the server is down.", "tense"),
        ("politeness", "Pay it by Friday.", "If possible, please pay it by Friday.", "weakens"),
        ("politeness", "Never share it.", "Maybe never share it, please.", "weakens"),
        ("politeness", "Call me.\nBring it.", "Please call me. Bring it.", "line breaks"),
        ("politeness", "Pay $40.", "Please pay $400.", "adds '$400'"),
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
