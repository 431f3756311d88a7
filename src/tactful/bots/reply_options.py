"""Builds the rewriter for a bot's replies from what a user asks for."""

from collections.abc import Iterable
from typing import cast

from tactful.bots.domain import Domain
from tactful.bots.domain_files import DomainSource, load_domain
from tactful.bots.phrase_placement import REMEMBERED
from tactful.bots.reply_rewriter import ReplyRewriter
from tactful.errors import TactfulError
from tactful.rewriting.options import RewriteOptions, build_rewriter
from tactful.rewriting.plugins import Plugins
from tactful.text.message import checked_text


class DomainOptions(RewriteOptions, total=False):
    domain: DomainSource | None


class ReplyOptions(DomainOptions, total=False):
    history: Iterable[str] | None
    prompt: str | None


def is_for_replies(options: ReplyOptions) -> bool:
    return any(options.get(name) is not None for name in _OWN)


def build_reply_rewriter(to: str | float | None, options: ReplyOptions, plugins: Plugins) -> ReplyRewriter:
    domain, history, prompt = options.get("domain"), options.get("history"), options.get("prompt")
    if options.get("preset"):
        raise TactfulError("The paper's preset knows nothing of domains or turns. Leave one of them out.")
    if isinstance(history, str) or not isinstance(history, Iterable | None):
        raise TactfulError("The history must be a list of the bot's earlier replies, the oldest first.")
    plain = build_rewriter(to, plain_options(options), plugins)
    rewriter = ReplyRewriter(plain, Domain() if domain is None else load_domain(domain))
    return rewriter.following(
        None if history is None else [checked_text(reply) for reply in list(history)[-REMEMBERED:]],
        None if prompt is None else checked_text(prompt),
    )


_OWN = ("domain", "history", "prompt")


def plain_options(options: ReplyOptions) -> RewriteOptions:
    return cast(RewriteOptions, {name: value for name, value in options.items() if name not in _OWN})
