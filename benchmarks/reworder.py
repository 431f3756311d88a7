"""How long the reworder takes, and how many good wordings by another hand the checks let through."""

import argparse
import json
import resource
import time
from statistics import fmean, median

import tactful
from benchmarks.record import record
from benchmarks.rewording import DATA
from tactful.measure.analysis import Analysis
from tactful.models.wording import SLOT
from tactful.rewriting.checks import fault_in
from tactful.rewriting.editing.source import Source
from tactful.rewriting.needs import Need
from tactful.rewriting.proposal import Proposal
from tactful.train.encoder.paired import trouble_of
from tactful.train.pairs import project_marks, written_pairs

EMAIL = """Hi Dev,

I went through the March figures this morning, together with the notes from our call on the 12th. The totals
for Leeds and York match the ledger, and the travel claims have all been approved. You botched the Bristol
sheet again and I spent two hours fixing it. The supplier codes were in the wrong column, and rows 40 to 52
had last year's rates.

The auditors arrive on 9 April and will want every sheet signed off before they start. I have booked the small
meeting room for them, and Amara will show them round. Did you even bother to read the checklist I sent? It is
in the shared folder, under the name that we agreed in January.

Stop making excuses and send me the signed Bristol sheet by Friday. After that I will forward the whole set to
head office and close the month.

Regards,
Noor"""
_TROUBLES = {"polite": "sting", "direct": "padding", "firm": "hedge", "formal": "informal", "casual": "stiff"}
_TIMED = 30


def passes() -> dict[str, float]:
    """The targets of the held-out written pairs stand for what a good chat model would write."""
    passed = []
    for pair in written_pairs(held_out=True)[::2]:
        source = Source(Analysis.of(pair.source))
        if (
            pair.is_reworded
            and pair.aim in _TROUBLES
            and SLOT not in pair.source
            and len(source.message.sentences) == 1
        ):
            need = Need(trouble_of(pair), pair.aim)
            passed.append(
                not fault_in(
                    Proposal.rewording(source, source.message.sentences[0], pair.target, "", 0, need)
                )
            )
    return {"n": len(passed), "share": fmean(passed)}


def leaks() -> dict[str, float]:
    """The held-out wordings marked as changing the meaning stand for what a poor chat model would write."""
    passed = []
    for marked in project_marks(held_out=True)[::4]:
        source = Source(Analysis.of(marked.source))
        is_change = marked.mark == "changed" and marked.wording and marked.aim in _TROUBLES
        if is_change and len(source.message.sentences) == 1:
            need = Need(_TROUBLES[marked.aim], marked.aim)
            proposal = Proposal.rewording(source, source.message.sentences[0], marked.wording, "", 0, need)
            passed.append(not fault_in(proposal))
    return {"n": len(passed), "share": fmean(passed)}


def seconds_for(text: str) -> float:
    start = time.perf_counter()
    tactful.rewrite(text)
    return time.perf_counter() - start


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    cases = map(json.loads, (DATA / "rewording_dev.jsonl").read_text(encoding="utf-8").splitlines())
    harsh = [c["text"] for c in cases if c["set"] == "harsh" and len(Analysis.of(c["text"]).stings) == 1]
    first = seconds_for("You botched the rota.")
    figures = {
        "seconds for the first sentence, with loading": first,
        "median seconds for a sentence": median(map(seconds_for, harsh[:_TIMED])),
        f"seconds for an e-mail of {len(EMAIL.split())} words": seconds_for(EMAIL),
        "peak MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
        "good wordings that pass": passes(),
        "changed meanings that pass": leaks(),
    }
    record("reworder", figures)


if __name__ == "__main__":
    main()
