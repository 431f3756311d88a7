"""The one list of checks that every proposal meets, whoever made it.

Each module here is one Check, and is discovered. Its function `fault(proposal)` compares `proposal.before`
with `proposal.after`, and gives the reason to refuse it, or None. One that sets `SLOW = True` runs last.
"""

import importlib
import pkgutil
from collections.abc import Callable
from functools import cache
from types import ModuleType

from tactful.rewriting.proposal import Proposal

Check = Callable[[Proposal], str | None]


def fault_in(proposal: Proposal) -> str | None:
    """What is wrong with a proposal, or None. To change nothing is never wrong."""
    if not proposal.edits:
        return None
    faults = (check(proposal) for name, check in _checks().items() if name not in proposal.waives)
    return next(filter(None, faults), None)


def names_of_checks() -> frozenset[str]:
    return frozenset(_checks())


@cache
def slow_checks() -> frozenset[str]:
    return frozenset(name for name, module in _modules().items() if getattr(module, "SLOW", False))


@cache
def _checks() -> dict[str, Check]:
    return {name: _modules()[name].fault for name in sorted(_modules(), key=slow_checks().__contains__)}


@cache
def _modules() -> dict[str, ModuleType]:
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return {name: importlib.import_module(f"{__name__}.{name}") for name in names}
