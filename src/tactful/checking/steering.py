"""Points a rewriter at a style, and keeps it from adding what the style rules out."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tactful.bots.reply_rewriter import ReplyRewriter
from tactful.checking.judging import read
from tactful.checking.rules import Remedy
from tactful.checking.rules.limits import apologies_in
from tactful.checking.rules.phrases import phrases_in
from tactful.checking.style import Style
from tactful.rewriting.aim import LEVELS, TOLERANCE, Aim, Goal, Level
from tactful.rewriting.rewriter import Rewriter
from tactful.text.edits import Edit, apply_edits

AnyRewriter = Rewriter | ReplyRewriter
_HEADROOM = 2 * TOLERANCE


def level_within(style: Style, remedies: Collection[Remedy | None]) -> Goal:
    """`polite`, or the nearest to it that the style allows."""
    polite = LEVELS["polite"]
    low, high = style.politeness or (-3, 3)
    top = max(high - _HEADROOM, (low + high) / 2)
    return Goal(top) if "plainer" in remedies else replace(polite, value=max(low, min(polite.value, top)))


def steered(
    rewriter: AnyRewriter,
    text: str,
    style: Style,
    level: Level,
    remedies: Collection[Remedy | None],
    keep: tuple[str, ...] = (),
) -> AnyRewriter:
    """The rewriter for this one text."""
    aim, given, before = rewriter.aim, rewriter.aim.manner, _excesses(text, style)

    def allows(edits: Sequence[Edit]) -> bool:
        after = _excesses(apply_edits(text, edits), style)
        is_within = all(new <= old for new, old in zip(after, before, strict=True))
        return is_within and (not given.allows or given.allows(edits))

    is_full = style.max_apologies is not None and len(apologies_in(read(text))) >= style.max_apologies
    unfit = given.unfit | ({"Apology"} if is_full else set())
    formality = "formal" if "formal" in remedies else "casual" if "casual" in remedies else None
    aim = replace(
        aim,
        level=level,
        keep=keep,
        formality=aim.formality or formality,  # type: ignore[arg-type]
        manner=replace(given, unfit=unfit, allows=allows),
        varied=aim.varied or bool(style.forbid or style.prefer),
    )
    return _with_aim(rewriter, aim)


def _excesses(text: str, style: Style) -> tuple[float, ...]:
    """How far a text oversteps each rule that added words could break."""
    source = read(text)
    return (
        sum(1 for _ in phrases_in(source, style)),
        0 if style.max_apologies is None else max(0, len(apologies_in(source)) - style.max_apologies),
        max(0, source.analysis.politeness - style.politeness[1]) if style.politeness else 0,
    )


def _with_aim(rewriter: AnyRewriter, aim: Aim) -> AnyRewriter:
    if isinstance(rewriter, ReplyRewriter):
        return replace(rewriter, plain=replace(rewriter.plain, aim=aim))
    return replace(rewriter, aim=aim)
