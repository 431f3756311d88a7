"""Measure how a message comes across, and change that without changing what it says.

The names below are the whole public API. Every submodule is private and may change.
"""

from tactful._api import rewrite, rewrite_many, score, score_many
from tactful.errors import TactfulError
from tactful.measure.notices import Notice
from tactful.measure.scoring import Score
from tactful.rewriting.result import Rewrite
from tactful.strategies.markers import Marker
from tactful.text.edits import Edit

__all__ = ["Edit", "Marker", "Notice", "Rewrite", "Score", "TactfulError", "rewrite", "rewrite_many", "score", "score_many"]
