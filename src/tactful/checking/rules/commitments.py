"""`promises` and `admissions`: what could bind the company."""

from collections.abc import Iterator

from tactful.checking.rules import Breach, Speech, chance_of

# Chosen on the development replies of benchmarks/check.py.
PROMISE_ABOVE, ADMISSION_ABOVE = 0.6, 0.5


def breaches(speech: Speech) -> Iterator[Breach]:
    style = speech.settings.style
    for number, source in speech.english:
        if not style.promises and chance_of("promise", source) > PROMISE_ABOVE:
            yield Breach("promises", "Promises an outcome, which the style does not allow.", number)
        if not style.admissions and chance_of("admission", source) > ADMISSION_ABOVE:
            yield Breach("admissions", "Admits fault, which the style does not allow.", number)
