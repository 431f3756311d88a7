"""Turns what a user asks for into a scorer, or says what is wrong with it."""

import os
from collections.abc import Callable
from functools import partial

from tactful.errors import TactfulError
from tactful.measure.reader_files import load_reader
from tactful.measure.scoring import Score, score_text

Scorer = Callable[[str], Score]


def build_scorer(
    only: str | None, reader: str | os.PathLike[str] | None, engine: str | None = None, read_all: bool = False
) -> Scorer:
    if only not in (None, "strategies"):
        raise TactfulError(f"Cannot score only '{only}'. The one choice is 'strategies'.")
    own = partial(
        score_text,
        reader=load_reader("default" if reader is None else reader),
        only_strategies=only is not None,
        read_all=read_all,
    )
    if engine is None:
        return own
    if only:
        raise TactfulError("only='strategies' gives no rubric, so an engine has no use. Drop one.")
    from tactful.measure.judge import Judge
    from tactful.services.chat import open_chat_model

    judge = Judge(open_chat_model(engine))
    return lambda text: judge(own(text))
