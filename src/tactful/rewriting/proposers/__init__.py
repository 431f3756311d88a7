"""Whatever offers edits to a message, one file or folder each.

The marker planner is always there. Any other is discovered: its module has a function
`proposer(engine, planner)`, which gives a Proposer if the module serves that `--engine`, and otherwise None.
Every such module is imported for every rewriter, so it loads its model only when it has work.
"""

import importlib
import pkgutil
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, Protocol

from tactful.measure.notices import Notice
from tactful.rewriting.aim import Aim
from tactful.rewriting.editing.source import Source
from tactful.rewriting.proposal import Proposal

if TYPE_CHECKING:
    from tactful.rewriting.proposers.markers.planner import MarkerPlanner

# In the order in which they run. `choice.py` has the rule by which each stage chooses.
#   sentences:   sees the original, and each of its proposals names the one sentence that it edits.
#   translation: likewise names a sentence. Runs only for a channel or a translator; see `landing.py`.
#   message:     takes the reworded message to its goal. Runs only where there is a goal, not yet reached.
#   edges:       adds to the best version so far, while that still falls short.
Stage = Literal["sentences", "translation", "message", "edges"]


class Proposer(Protocol):
    """Is called on several threads, and is pickled for other processes."""

    @property
    def stage(self) -> Stage: ...

    @property
    def is_cheap(self) -> bool:
        """Whether it may be asked again about its own result, until the message settles."""

    def propose(self, source: Source, aim: Aim) -> Iterable[Proposal | Notice]:
        """A notice becomes a warning on the rewrite, whichever proposal is chosen."""


def proposers_for(engine: str, planner: "MarkerPlanner") -> list[Proposer]:
    names = (module.name for module in pkgutil.iter_modules(__path__) if module.name != "markers")
    found = (importlib.import_module(f"{__name__}.{name}").proposer(engine, planner) for name in names)
    return [proposer for proposer in found if proposer is not None]
