"""Builds the rewriter that a user asks for: the plain one, or the one for a bot's replies."""

from collections.abc import Iterable
from typing import cast

from tactful.bots.domain import Domain
from tactful.bots.domain_files import DomainSource, load_domain
from tactful.bots.phrase_placement import REMEMBERED
from tactful.bots.reply_rewriter import DomainRewriter
from tactful.errors import TactfulError
from tactful.rewriting.options import RewriteOptions, build_rewriter
from tactful.rewriting.rewriter import Rewriter
from tactful.text.message import checked_text


class DomainOptions(RewriteOptions, total=False):
    domain: DomainSource | None


class ReplyOptions(DomainOptions, total=False):
    history: Iterable[str] | None
    prompt: str | None


def rewriter_for(to: str | float | None, options: ReplyOptions) -> Rewriter:
    if all(options.get(name) is None for name in _OWN):
        return build_rewriter(to, _plain(options))
    return reply_rewriter(to, options)


def reply_rewriter(to: str | float | None, options: ReplyOptions) -> DomainRewriter:
    domain, history, prompt = options.get("domain"), options.get("history"), options.get("prompt")
    if options.get("preset"):
        raise TactfulError("The paper's preset knows nothing of domains or turns. Leave one of them out.")
    if isinstance(history, str) or not isinstance(history, Iterable | None):
        raise TactfulError("The history must be a list of the bot's earlier replies, the oldest first.")
    plain = build_rewriter(to, _plain(options))
    rewriter = DomainRewriter(**vars(plain), domain=Domain() if domain is None else load_domain(domain))
    return rewriter.following(
        None if history is None else [checked_text(reply) for reply in list(history)[-REMEMBERED:]],
        None if prompt is None else checked_text(prompt),
    )


_OWN = ("domain", "history", "prompt")


def _plain(options: ReplyOptions) -> RewriteOptions:
    return cast(RewriteOptions, {name: value for name, value in options.items() if name not in _OWN})
