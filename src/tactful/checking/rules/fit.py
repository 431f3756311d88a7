"""`fit`: cheer in answer to someone in grief, illness or hardship."""

from collections.abc import Iterator

from tactful.bots.turns import distress_in
from tactful.checking.rules import Breach, Speech, chance_of

# Chosen on the development replies of benchmarks/check.py.
_DISTRESS_ABOVE, _CHEER_ABOVE = 0.8, 0.15
_REASON = "Is too cheerful for someone in distress, who needs a sober and kind reply."


def breaches(speech: Speech) -> Iterator[Breach]:
    cheers = [
        n for n, source in speech.english if speech.prompt and chance_of("cheer", source) > _CHEER_ABOVE
    ]
    if cheers and distress_in(speech.prompt or "") > _DISTRESS_ABOVE:
        yield from (Breach("fit", _REASON, number) for number in cheers)
