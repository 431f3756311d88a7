"""A bar for one long message, whose sentences take a moment each to reword."""

from collections.abc import Callable
from dataclasses import replace

from rich.console import Console
from rich.progress import Progress

from tactful.bots.reply_rewriter import ReplyRewriter
from tactful.rewriting.result import Rewrite
from tactful.rewriting.rewriter import Rewriter

_LONG = 1500  # Characters.


def with_progress(rewriter: Rewriter | ReplyRewriter) -> Callable[[str], Rewrite]:
    def rewrite(text: str) -> Rewrite:
        if len(text) < _LONG:
            return rewriter(text)
        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task("Rewriting", total=1)

            def show(share: float) -> None:
                bar.update(task, completed=share)

            if isinstance(rewriter, ReplyRewriter):
                return replace(rewriter, plain=replace(rewriter.plain, progress=show))(text)
            return replace(rewriter, progress=show)(text)

    return rewrite
