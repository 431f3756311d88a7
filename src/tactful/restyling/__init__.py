"""Zhang and Yu's restyling: the same message as a terse typist, or a careful writer, would put it."""

from tactful.restyling.restyler import STYLES, Restyler, build_restyler
from tactful.restyling.result import Restyle, StyleScores

__all__ = ["STYLES", "Restyle", "Restyler", "StyleScores", "build_restyler"]
