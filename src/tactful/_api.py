"""The public functions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, cast

from tactful._batch import Batch
from tactful.bots.conversations import Conversations
from tactful.bots.guard import Guard
from tactful.bots.reply_options import (
    DomainOptions,
    ReplyOptions,
    build_reply_rewriter,
    is_for_replies,
    plain_options,
)
from tactful.bots.reply_rewriter import ReplyRewriter
from tactful.bots.wrapping import Bot, wrapped
from tactful.checking.following import following
from tactful.checking.mending import suggester
from tactful.checking.settings import Settings, StyleSource, settings_for
from tactful.checking.verdicts import Verdict, blocking_verdict, verdict_on
from tactful.errors import TactfulError
from tactful.measure.options import build_scorer
from tactful.measure.scoring import Score
from tactful.restyling import Restyle, Restyler, build_restyler
from tactful.rewriting.options import Location, build_rewriter
from tactful.rewriting.plugins import Plugins, Preset
from tactful.rewriting.proposers.markers.planner import Engine
from tactful.rewriting.proposers.markers.problem import Solver
from tactful.rewriting.result import Rewrite
from tactful.rewriting.rewriter import Rewriter
from tactful.text.message import checked_text

if TYPE_CHECKING:
    from tactful.intents.classifier import Prediction


class BatchOptions(DomainOptions, total=False):
    style: StyleSource | Settings | None


class StyledOptions(BatchOptions, ReplyOptions, total=False):
    pass


class RestyleOptions(TypedDict, total=False):
    steps: int
    like: Iterable[str]
    seed: int
    keep: Iterable[str]
    engine: str | None


def score(
    text: str,
    *,
    only: str | None = None,
    reader: Location | None = None,
    engine: str | None = None,
    read_all: bool = False,
) -> Score:
    """How a message comes across. `only="strategies"` skips the encoder.

    >>> score("Hi, could you check `main`? Thanks!").strategies
    ('Gratitude', 'Greeting', 'Subjunctive')
    """
    return build_scorer(only, reader, engine, read_all)(text)


def score_many(
    texts: Iterable[str | None],
    *,
    only: str | None = None,
    reader: Location | None = None,
    engine: str | None = None,
    read_all: bool = False,
) -> Iterator[Score]:
    """`score` for each text of an iterable or a column, in order, as the texts arrive."""
    # Word rules hold the GIL, so threads would only slow them.
    return Batch(build_scorer(only, reader, engine, read_all), texts, workers=1 if only else None)


def rewrite(text: str, to: str | float | None = None, **options: Unpack[StyledOptions]) -> Rewrite:
    """Edit a message to `direct`, `firm`, `neutral`, `polite`, `very-polite` or a number from -3 to 3.

    With no `to`, the target is what the sender meant if a reader, a channel or `avoid` is given,
    the present politeness if only `formality` is, and otherwise `polite`.

    >>> rewrite("Send me the Q3 report by 5pm.").rewrite
    'Could you please send me the Q3 report by 5pm?'
    """
    return rewriter_for(to, options)(text)


def rewrite_many(
    texts: Iterable[str | None], to: str | float | None = None, **options: Unpack[BatchOptions]
) -> Iterator[Rewrite]:
    """`rewrite` for each text of an iterable or a column, in order, as the texts arrive."""
    return Batch(rewriter_for(to, cast(StyledOptions, options)), texts)


def check(
    text: str, *, prompt: str | None = None, style: StyleSource | None = None, engine: str = "edits"
) -> Verdict:
    """Whether a reply keeps to the house style, and fits the customer's message, which is `prompt`.

    >>> check("It has a lifetime warranty.", style={"forbid": ["lifetime"]}).verdict
    'block'
    """
    if engine != "edits":
        suggester(engine)
    return verdict_on(text, prompt, settings_for(style), engine)


def wrap_bot(
    reply: Bot,
    to: str | float | None = None,
    *,
    group: str | None = None,
    prompt: str | None = None,
    on_block: Callable[[Verdict], Any] | None = None,
    **options: Unpack[BatchOptions],
) -> Bot:
    """A bot's reply function, plain, async or streaming, with its replies rewritten and checked.

    `group` names the argument that tells conversations apart, and `prompt` the one with the customer's
    message. By default that is the only other string. `on_block` says what is sent for a blocked reply.

    >>> bot = wrap_bot(lambda message: "Enter your order number.")
    >>> bot("Where is my parcel?")
    'Please enter your order number.'
    """
    settings = settings_for(options.get("style"))
    # Nobody reads a reply before it is sent, so it is not reworded unless that is asked for.
    chosen = cast(StyledOptions, {**options, "style": settings, "engine": options.get("engine") or "edits"})
    guard = Guard(Conversations(reply_rewriter(to, chosen)), partial(blocking_verdict, settings), on_block)
    return wrapped(reply, guard, group, prompt)


def restyle(text: str, style: str, **options: Unpack[RestyleOptions]) -> Restyle:
    """The same message as a terse typist (`minimal`) or a careful writer (`enriched`) would put it.

    >>> restyle("Could you please refund $20?", "minimal", steps=2).rewrite
    'refund $20?'
    """
    return _restyler(style, options)(text)


def restyle_many(
    texts: Iterable[str | None], style: str, **options: Unpack[RestyleOptions]
) -> Iterator[Restyle]:
    """`restyle` for each text of an iterable or a column, in order, as the texts arrive."""
    return Batch(_restyler(style, options), texts)


def load_intents(folder: Location) -> Callable[[str], "Prediction"]:
    """A model from `tactful train intents`, as a function from a message to its intent."""
    from tactful.intents.model import IntentModel

    model, lock = IntentModel.load(Path(folder)), Lock()

    def intent(text: str) -> "Prediction":
        with lock:
            return model(checked_text(text))

    return intent


def rewriter_for(to: str | float | None, options: StyledOptions) -> Rewriter | ReplyRewriter:
    if is_for_replies(options):
        return reply_rewriter(to, options)
    others, settings = _parted(options)
    return following(build_rewriter(to, plain_options(others), PLUGINS), settings)


def reply_rewriter(to: str | float | None, options: StyledOptions) -> ReplyRewriter:
    others, settings = _parted(options)
    return following(build_reply_rewriter(to, others, PLUGINS), settings)


def _parted(options: StyledOptions) -> tuple[ReplyOptions, Settings]:
    """A paper's method is the same in every folder, so it follows only a style that is named."""
    style, others = options.get("style"), {name: value for name, value in options.items() if name != "style"}
    settings = Settings() if options.get("preset") and style is None else settings_for(style)
    return cast(ReplyOptions, others), settings


def _paper_preset() -> Preset:
    from tactful.papers.politeness_paraphrase.preset import PRESET

    return PRESET


def _greedy(examples: Sequence[str]) -> Solver:
    from tactful.papers.politeness_paraphrase.greedy import greedy_plan

    return greedy_plan


def _retrieval(examples: Sequence[str]) -> Solver:
    from tactful.papers.politeness_paraphrase.retrieval import retrieval_from

    return retrieval_from(examples)


def _engine_in(folder: Path) -> Engine:
    from tactful.papers.politeness_paraphrase.generator import Generator
    from tactful.papers.tag_and_generate.engine import TagAndGenerateEngine, is_in

    return TagAndGenerateEngine(folder) if is_in(folder) else Generator(folder)


PLUGINS = Plugins({"paper": _paper_preset}, {"greedy": _greedy, "retrieval": _retrieval}, _engine_in)


def _restyler(style: str, options: RestyleOptions) -> Restyler:
    if unknown := options.keys() - RestyleOptions.__annotations__:
        raise TactfulError(
            f"There is no option '{min(unknown)}'. Choose from: {', '.join(RestyleOptions.__annotations__)}."
        )
    return build_restyler(style, **options)
