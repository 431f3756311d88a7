"""What the page and the extension show of a rewrite."""

from dataclasses import asdict, replace
from typing import Any

from tactful.bots.reply_rewriter import ReplyRewriter
from tactful.measure.analysis import Analysis
from tactful.measure.scoring import DIGITS
from tactful.rewriting.aim import LEVELS, Level, Manner
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.choice import scored
from tactful.rewriting.editing.formality import formality_reasons
from tactful.rewriting.editing.source import Source
from tactful.rewriting.leftovers import reword_notices
from tactful.rewriting.report import report
from tactful.rewriting.result import Alternative, Rewrite
from tactful.rewriting.rewriter import Rewriter
from tactful.web.choices import choices_of

AnyRewriter = Rewriter | ReplyRewriter
# `direct` has one answer, the message without its padding. Other ways to be brief lie at the next levels.
_NEAR_DIRECT: tuple[Level, ...] = ("firm", LEVELS["neutral"])
_MID_MESSAGE = Manner(unfit=frozenset({"Greeting", "Gratitude"}))


def suggestion(rewriter: AnyRewriter, text: str) -> dict[str, Any]:
    """A rewrite and its alternatives, each as choices."""
    result, source = rewriter(text), Source(Analysis.of(text), rewriter.aim.keep)
    circumstance = rewriter.aim.circumstance
    separate = formality_reasons(source, rewriter.aim.formality)
    versions = [
        {
            "choices": [
                list(map(asdict, each)) for each in choices_of(source.message, version.edits, separate)
            ],
            "after": version.after,
            "status": version.status,
        }
        for version in (result, *_others(rewriter, result))
    ]
    return {
        "text": text,
        "versions": versions,
        "sentences": [{"start": each.start, "end": each.end} for each in source.message.sentences],
        "meant": round(circumstance.meant(source.analysis), DIGITS),
        "formality": [_formality(source.analysis), _formality(Analysis.of(result.rewrite))],
        "at_risk": sorted(circumstance.banned & source.analysis.strategies),
        "before": result.before,
        "target": result.target,
        "warnings": list(map(asdict, result.warnings)),
        "ready": result.ready,
    }


def wordings(rewriter: AnyRewriter, sentence: str) -> dict[str, Any]:
    """Other ways to put one sentence of a message, which takes no greeting or thanks of its own."""
    if isinstance(rewriter, Rewriter):
        rewriter = replace(rewriter, aim=replace(rewriter.aim, manner=_MID_MESSAGE))
    result = rewriter(sentence)
    found = (each for each in (result, *_others(rewriter, result)) if each.edits)
    return {
        "wordings": [{"text": each.rewrite, "after": each.after} for each in found],
        "ready": result.ready,
    }


def perception(rewriter: AnyRewriter, text: str) -> dict[str, Any]:
    """How a rewrite stands once the writer has chosen among its edits. Nothing is reworded."""
    aim, source = rewriter.aim, Source(Analysis.of(text), rewriter.aim.keep)
    as_it_is = scored([Candidate.of(source)], aim)
    result = report(as_it_is, aim, reword_notices(as_it_is[0].candidate, aim), 0)
    concerns = [asdict(each) for each in result.warnings if each.code == "reword" and each.start is not None]
    formality = _formality(source.analysis)
    return {"after": result.after, "formality": formality, "ready": result.ready, "concerns": concerns}


def _formality(analysis: Analysis) -> float:
    return round(analysis.scores["formality"], DIGITS)


def _others(rewriter: AnyRewriter, result: Rewrite) -> list[Rewrite | Alternative]:
    others: list[Rewrite | Alternative] = [*(result.alternatives or ())]
    plain = rewriter.plain if isinstance(rewriter, ReplyRewriter) else rewriter
    if plain.aim.level == "direct" and result.edits:
        for level in _NEAR_DIRECT:
            if len(others) < plain.alternatives:
                near = replace(plain, aim=replace(plain.aim, level=level), alternatives=0)(result.text)
                if near.edits and all(near.rewrite != each.rewrite for each in (result, *others)):
                    others.append(near)
    return others
