"""Rewriters that follow a house style. What they cannot mend becomes a warning."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from tactful.bots.reply_rewriter import ReplyRewriter
from tactful.checking.judging import judge, read
from tactful.checking.mending import exact_edits, in_passage
from tactful.checking.settings import Settings
from tactful.checking.steering import AnyRewriter, level_within, steered
from tactful.checking.style import Style
from tactful.measure.notices import Notice
from tactful.measure.scoring import DIGITS
from tactful.rewriting.aim import LEVELS
from tactful.rewriting.groups import grouped
from tactful.rewriting.result import Rewrite
from tactful.rewriting.rewriter import Rewriter
from tactful.text.edits import Edit, apply_edits, compose_edits, original_offsets
from tactful.text.message import checked_text

Kind = TypeVar("Kind", bound=AnyRewriter)
_MOST_NOTICES = 20


@dataclass(frozen=True)
class _StyledRewriter(Rewriter):
    settings: Settings = field(default_factory=Settings)

    def __call__(self, text: str) -> Rewrite:
        return _in_style(self, Rewriter.__call__, text, self.settings, None)


@dataclass(frozen=True)
class _StyledReplyRewriter(ReplyRewriter):
    settings: Settings = field(default_factory=Settings)

    def __call__(self, text: str) -> Rewrite:
        return _in_style(self, ReplyRewriter.__call__, text, self.settings, self.context.prompt)


def following(rewriter: Kind, settings: Settings) -> Kind:
    if settings.style == Style():
        return rewriter
    styled = _StyledRewriter if isinstance(rewriter, Rewriter) else _StyledReplyRewriter
    return cast(Kind, styled(**vars(rewriter), settings=settings))


def _in_style(
    rewriter: AnyRewriter,
    call: Callable[[Any, str], Rewrite],
    text: str,
    settings: Settings,
    prompt: str | None,
) -> Rewrite:
    """What a rule can mend exactly comes first. The rest is a rewrite, steered by what is left."""
    aim, style = rewriter.aim, settings.style
    keep = (*aim.keep, *settings.allow)
    spared = (*keep, *(rewriter.domain.keep if isinstance(rewriter, ReplyRewriter) else ()))
    settings = replace(settings, allow=spared)
    flagged = judge(checked_text(text), "reply", settings, prompt)
    first = in_passage(text, ((each, exact_edits(each.sentence, each.breaches)) for each in flagged))
    middle = apply_edits(text, first)
    remedies = {
        breach.remedy for each in judge(middle, "reply", settings, prompt) for breach in each.breaches
    }
    level = level_within(style, remedies) if aim.level == LEVELS["polite"] else aim.level
    result = call(steered(rewriter, middle, style, level, remedies, keep), middle)
    if first:
        (before,) = aim.circumstance.levels([read(text).analysis])
        result = _after(text, first, replace(result, before=round(before, DIGITS)))
    notices = list(_left(result, settings, prompt))[:_MOST_NOTICES]
    return replace(result, warnings=(*result.warnings, *notices), ready=result.ready and not notices)


def _after(text: str, first: Sequence[Edit], result: Rewrite) -> Rewrite:
    """The result of rewriting the edited text, told of the original."""

    def whole(version: Any) -> Any:
        edits = grouped(read(text).message, compose_edits(text, first, version.edits))
        return replace(
            version, edits=edits, status="reached" if version.status == "unchanged" else version.status
        )

    def moved(each: Any) -> Any:
        if each.start is None:
            return each
        start, end = original_offsets(first, each.start, each.end)
        return replace(each, start=start, end=end)

    formality = round(read(text).analysis.scores["formality"], DIGITS)
    told: Rewrite = replace(
        whole(result),
        text=text,
        warnings=tuple(map(moved, result.warnings)),
        skipped=tuple(map(moved, result.skipped)),
        alternatives=result.alternatives and tuple(map(whole, result.alternatives)),
        formality_before=None if result.formality_before is None else formality,
    )
    return told


def _left(result: Rewrite, settings: Settings, prompt: str | None) -> Iterator[Notice]:
    for each in judge(result.rewrite, "reply", settings, prompt):
        # The rewriter has its own warning for these.
        for breach in (breach for breach in each.breaches if breach.rule not in ("rude", "blunt")):
            start, end = (each.start + offset for offset in breach.span or (0, len(each.sentence)))
            message = f"{breach.reason} No safe edit was found. Reword it yourself."
            yield Notice("style", message, *original_offsets(result.edits, start, end))
