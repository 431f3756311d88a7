"""A chat model rewords each sentence that needs it, with the whole message before it."""

from collections.abc import Iterator
from dataclasses import dataclass

from tactful.measure.judge import fallback_notice
from tactful.measure.notices import Notice
from tactful.rewriting.aim import Aim
from tactful.rewriting.checks import fault_in
from tactful.rewriting.editing.source import Source
from tactful.rewriting.needs import Need, needy_sentences
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers import Stage
from tactful.services.chat.client import ChatModel, UnusableError
from tactful.services.chat.editing import Shown, editing_request, unwrapped
from tactful.text.sentences import Sentence

_INSTRUCTIONS = """\
You reword one sentence of a message, so that its writer would be glad to send it. Mend what "trouble" \
names, and make it sound as "tone" says. Use no strategy under "avoid". Change as little as does the job. \
A complaint stays a complaint, and a request a request. Say sarcasm straight. Add no apology or thanks.
Reply with the new "sentence" alone. If it has no point but to hurt or to pad, reply with a single dash."""
_TONES = {
    "polite": "civil, in correct English",
    "direct": "direct, with no hedge or padding, and not rude",
    "firm": "courteous and unhedged, with any deadline and consequence",
    "formal": "formal, as a professional would write",
    "casual": "plain and friendly",
}
_SHOWN: Shown = [
    (
        {
            "tone": _TONES["polite"],
            "trouble": "Reads as sarcasm.",
            "message": "Lovely, the lift is stuck again. Call Omar before 9.",
            "sentence": "Lovely, the lift is stuck again.",
        },
        "The lift is stuck again.",
    ),
    (
        {
            "tone": _TONES["polite"],
            "trouble": "Blames the reader instead of stating the problem.",
            "message": "Hi Ana. You bungled the rota for May, so nobody can book leave.",
            "sentence": "You bungled the rota for May, so nobody can book leave.",
        },
        "There's a mistake in the rota for May, so nobody can book leave.",
    ),
]
_REASON = "Reworded by the chat model"
_CONTEXT = 1500  # Characters on each side. Without a bound, a long message would cost its square.
_COST = -10.0  # The user named this model, so a wording of its that passes beats any other.


@dataclass(frozen=True)
class ChatWording:
    model: ChatModel
    stage: Stage = "sentences"
    is_cheap: bool = False

    def propose(self, source: Source, aim: Aim) -> Iterator[Proposal | Notice]:
        for sentence, need in needy_sentences(source, aim):
            try:
                yield self._written(source, sentence, need)
            except UnusableError as fault:
                yield fallback_notice(fault)

    def _written(self, source: Source, sentence: Sentence, need: Need) -> Proposal:
        text, own = source.message.text, source.alone(sentence).message.text
        task = {
            "tone": _TONES[need.aim],
            "trouble": need.fault(source.reading_of(sentence)),
            "avoid": sorted(need.barred),
            "keep": source.keep,
            "message": text[max(0, sentence.start - _CONTEXT) : sentence.end + _CONTEXT].strip(),
            "sentence": own,
        }

        def read(reply: str) -> Proposal:
            """The pipeline makes the checks too. Here, a fault can be told to the model for another try."""
            wording = unwrapped(reply, own).strip()
            if len(wording) > 2 * len(own) + 80:
                raise UnusableError("it is far longer than the sentence")
            if wording in ("-", "–", "—"):
                proposal = Proposal.removal(source, sentence, _REASON, _COST, need)
            else:
                proposal = Proposal.rewording(
                    source, sentence, " ".join(wording.split()), _REASON, _COST, need
                )
            if fault := fault_in(proposal) if proposal.edits else "it changes nothing":
                raise UnusableError(fault)
            return proposal

        given = {key: value for key, value in task.items() if value}
        return self.model.answer(editing_request(_INSTRUCTIONS, _SHOWN, given, len(own)), own, read)
