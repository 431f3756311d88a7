"""What every restyled message must pass, whichever engine wrote it."""

from tactful.english.words import word_set
from tactful.measure.analysis import Analysis
from tactful.rewriting.checks import fault_in
from tactful.rewriting.editing.source import Source

_NUMBER_WORDS = word_set(
    "zero two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty "
    "hundred thousand half twice"
)


def fault_in_restyle(source: Source, candidate: Analysis) -> str | None:
    """What is wrong with the candidate, or None. A misspelled number may be mended, so one may appear."""
    after = iter(token.norm for token in candidate.message.tokens)
    if not all(token.norm in after for token in source.tokens if token.norm in _NUMBER_WORDS):
        return "a number changed"
    return fault_in(source, candidate)
