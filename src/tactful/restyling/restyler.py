"""Zhang and Yu's Algorithm 1: score a message, step each score, rewrite it, and score it again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tactful.errors import TactfulError
from tactful.measure.analysis import Analysis
from tactful.measure.notices import Notice, notices_about
from tactful.restyling.checks import fault_in_restyle
from tactful.restyling.engine import Direction, Engine, Task, seeded
from tactful.restyling.result import Restyle, StyleScores
from tactful.restyling.rewording import restyle_by_rewording
from tactful.restyling.rules import restyle_by_rules
from tactful.rewriting.editing.source import Source
from tactful.rewriting.groups import grouped
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.result import Status
from tactful.services.chat import EXAMPLES, is_chat_spec, open_chat_model
from tactful.text.message import checked_text

STYLES = ("minimal", "enriched", "match")
MAX_STEPS = 4
_GOOD_ENOUGH = 2  # `match` keeps a message that scores above this on all three scales.
_TOLERANCE = 0.5  # The paper's scores are whole numbers.
_MOST_EXAMPLES = 500


@dataclass(frozen=True)
class Restyler:
    """Holds only settings, so it can be pickled if its engine can, and shared between threads."""

    style: str
    steps: int = 1
    like: tuple[StyleScores, ...] = ()
    seed: int = 0
    keep: tuple[str, ...] = ()
    engine: Engine = restyle_by_rewording

    def __call__(self, text: str, copy: int = 0) -> Restyle:
        """Each `copy` is another draw."""
        source = Source(Analysis.of(checked_text(text)), self.keep)
        before = StyleScores.of(source.analysis)
        task = self._task(source, before, copy)
        notices = tuple(notices_about(source.message))
        if notices or task.target == before:
            return Restyle(text, text, (), task.target, before, before, "unchanged", notices)
        attempt = self.engine(task)
        proposal, notices = Proposal(source, attempt.edits), attempt.warnings
        # A style is more than markers, whichever engine made it.
        edits = grouped(source.message, [replace(edit, kind="rewording") for edit in attempt.edits])
        result = proposal.after.analysis
        if edits and (fault := fault_in_restyle(proposal)):
            notices += (Notice("failed-check", f"The message was left as it is, because {fault}."),)
            edits, result = (), source.analysis
        after = StyleScores.of(result)
        status = _status(task, after) if edits else "unchanged"
        return Restyle(text, result.message.text, edits, task.target, before, after, status, notices)

    def _task(self, source: Source, before: StyleScores, copy: int) -> Task:
        steps = self.steps
        if self.style != "match":
            target = before.stepped(-steps if self.style == "minimal" else steps)
        elif min(before) > _GOOD_ENOUGH:
            target = before
        else:
            target = seeded(source.message.text, self.seed, copy).choice(self.like)
            steps = max(1, round(abs(sum(target) - sum(before)) / 3))
        direction: Direction = "minimal" if sum(target) < sum(before) else "enriched"
        return Task(source, direction, steps, before, target, self.seed, copy)


def build_restyler(
    style: str,
    steps: int = 1,
    like: Iterable[str] = (),
    seed: int = 0,
    keep: Iterable[str] = (),
    engine: Engine | str | None = None,
) -> Restyler:
    """Check the options, and score the examples in `like`, whose styles `match` draws from."""
    if style not in STYLES:
        raise TactfulError(f"There is no style named {style!r}. Choose minimal, enriched or match.")
    if type(steps) is not int or not 1 <= steps <= MAX_STEPS:
        raise TactfulError(f"The steps must be a whole number from 1 to {MAX_STEPS}, not {steps!r}.")
    if type(seed) is not int:
        raise TactfulError(f"The seed must be a whole number, not {seed!r}.")
    examples = _texts(like)
    if style == "match" and not examples:
        raise TactfulError("The style match needs messages to imitate. Give some with --like.")
    if style != "match" and examples:
        raise TactfulError(
            f"The style {style} imitates no messages. Leave out --like, or use the style match."
        )
    if style == "match" and steps != 1:
        raise TactfulError("The style match takes its target from --like. Leave out --steps.")
    return Restyler(style, steps, _styles_of(examples), seed, tuple(_texts(keep)), _engine(engine))


def _texts(given: Iterable[str]) -> list[str]:
    return [text for text in ([given] if isinstance(given, str) else given) if checked_text(text).strip()]


def _styles_of(examples: list[str]) -> tuple[StyleScores, ...]:
    """A sample is enough to draw from. It does not depend on the order of the examples."""
    sample = seeded("", 0, 0).sample(sorted(examples), min(len(examples), _MOST_EXAMPLES))
    return tuple(StyleScores.of(Analysis.of(text)) for text in sample)


def _engine(engine: Engine | str | None) -> Engine:
    if engine is None or engine == "reword":
        return restyle_by_rewording
    if engine == "edits":
        return restyle_by_rules
    if is_chat_spec(engine):
        from tactful.restyling.chat import ChatRestyler

        return ChatRestyler(open_chat_model(str(engine)), restyle_by_rules)
    if isinstance(engine, str):
        raise TactfulError(f"There is no such engine. Choose reword, edits, or a chat model: {EXAMPLES}.")
    return engine


def _status(task: Task, after: StyleScores) -> Status:
    """Going further than the target is no miss."""
    sign = -1 if task.direction == "minimal" else 1
    short = max(sign * (aim - got) for aim, got in zip(task.target, after, strict=True))
    return "reached" if short <= _TOLERANCE else "closest"
