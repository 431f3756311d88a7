"""Remembers what a bot has lately said in each conversation."""

import threading
from collections import OrderedDict
from collections.abc import Hashable

from tactful.bots.phrase_placement import REMEMBERED
from tactful.bots.reply_rewriter import ReplyRewriter
from tactful.bots.turns import is_grave
from tactful.rewriting.result import Rewrite

MOST_CONVERSATIONS = 100_000
_KEPT_OF_EACH_END = 200  # Characters. Stock phrases stand at the ends of a reply.


class Conversations:
    """Safe across threads. The conversation that has been silent longest is forgotten first."""

    def __init__(self, rewriter: ReplyRewriter) -> None:
        self._rewriter = rewriter
        # The last replies, and whether anything grave has come up.
        self._said: OrderedDict[Hashable, tuple[tuple[str, ...], bool]] = OrderedDict()
        self._lock = threading.Lock()

    def rewrite(self, text: str, conversation: Hashable = None, prompt: str | None = None) -> Rewrite:
        result = self.rewriter(conversation, prompt)(text)
        self.remember(result.rewrite, conversation, prompt)
        return result

    def rewriter(self, conversation: Hashable, prompt: str | None) -> ReplyRewriter:
        """For the next reply."""
        if conversation in (None, ""):
            return self._rewriter.following(None, prompt)
        with self._lock:
            history, was_grave = self._said.get(conversation, ((), False))
        return self._rewriter.following(history, prompt, was_grave)

    def remember(self, said: str, conversation: Hashable, prompt: str | None) -> None:
        if conversation in (None, "") or not said.strip():
            return
        grave = is_grave(said, prompt)
        if len(said) > 2 * _KEPT_OF_EACH_END:
            said = f"{said[:_KEPT_OF_EACH_END]} {said[-_KEPT_OF_EACH_END:]}"
        with self._lock:
            history, was_grave = self._said.pop(conversation, ((), False))
            self._said[conversation] = (*history, said)[-REMEMBERED:], grave or was_grave
            if len(self._said) > MOST_CONVERSATIONS:
                self._said.popitem(last=False)
