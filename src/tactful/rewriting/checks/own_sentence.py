"""A proposal for one sentence leaves the others alone, since no check would read them."""

from tactful.rewriting.proposal import Proposal


def fault(proposal: Proposal) -> str | None:
    sentence, text = proposal.sentence, proposal.source.message.text
    if sentence is None:
        return None
    outside = text[proposal.edits[0].start : sentence.start] + text[sentence.end : proposal.edits[-1].end]
    return "it edits text outside its sentence" if outside.strip() else None
