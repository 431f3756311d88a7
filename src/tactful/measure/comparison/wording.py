"""How the terminal table and the HTML report put a comparison into words."""

from tactful.measure.comparison.inference import Estimate
from tactful.measure.comparison.results import Comparison, ScoreDifference, Side
from tactful.measure.comparison.several import Several
from tactful.strategies.catalogue import catalogue

LETTERS = "ABCDEFGHIJKL"
# The page's words, and the score at which each starts.
POLITENESS = (("very polite", 1.2), ("polite", 0.8), ("neutral", -0.15), ("direct", -0.75), ("blunt", -1.15))
CAVEAT = (
    "Scores are estimates by Tactful's model, not people's ratings, and the intervals do not cover its "
    "biases."
)
_GAPS = (("large", 0.8), ("moderate", 0.5), ("small", 0.2), ("very small", 0.0))  # By effect size.


def signed(value: float, digits: int = 2) -> str:
    text = f"{value:+.{digits}f}"
    return text if float(text) else text[1:]


def interval(estimate: Estimate, digits: int = 2) -> str:
    low, high = (None if end is None else signed(end, digits) for end in (estimate.low, estimate.high))
    if low and high:
        return f"{low} to {high}"
    return f"above {low}" if low else f"below {high}" if high else "unknown"


def relative(row: ScoreDifference) -> str:
    return "n/a" if row.relative_difference is None else signed(100 * row.relative_difference, 1) + "%"


def effect(row: ScoreDifference) -> str:
    return signed(row.effect_size.value) if row.effect_size else "n/a"


def rate(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def confidence(alpha: float) -> str:
    return f"{100 * (1 - alpha):g}%"


def size(side: Side) -> str:
    return f"{side.messages:,} messages" + (f" in {side.groups:,} groups" if side.groups else "")


def direction(row: ScoreDifference) -> str:
    if not row.significant:
        return f"{row.measure.label} has the largest gap, which may be chance"
    return f"{row.measure.label} is higher in {'A' if row.difference.value > 0 else 'B'}"


def origin(side: Side) -> str:
    if side.read is None:
        return ""
    parts = (("sheet", side.read.sheet), ("column", side.read.column))
    return ", ".join([f"from {side.read.file}", *(f"{what} {name!r}" for what, name in parts if name)])


def strategy(name: str) -> str:
    return catalogue()[name].label or name.replace(".", " ").capitalize()


def verdict(comparison: Comparison) -> str:
    """Which side is politer, and then which is more formal."""
    politeness, formality = comparison.scores[:2]
    names = [side.name for side in comparison.sides]
    high = int(politeness.means[1] > politeness.means[0])
    levels = f"{_level(politeness.means[high])} against {_level(politeness.means[1 - high])}"
    if politeness.significant:
        gap = abs(politeness.effect_size.value) if politeness.effect_size else 0
        size = next(word for word, least in _GAPS if gap >= least)
        said = f"{names[high]} is politer than {names[1 - high]}: on average {levels}, a {size} gap."
    else:
        means = zip(names, politeness.means, strict=True)
        said = (
            f"Neither is clearly politer: on average {' and '.join(f'{n} is {_level(m)}' for n, m in means)}."
        )
        said += " Any gap may be chance."
    if formality.significant:
        said += f" The more formal is {names[formality.means[1] > formality.means[0]]}."
    return said


def verdict_of_several(several: Several) -> str:
    politeness = several.scores[0]
    low, *_, high = sorted(range(len(several.sides)), key=politeness.means.__getitem__)
    top, bottom = (f"{several.sides[n].name}, at {_level(politeness.means[n])}" for n in (high, low))
    if not politeness.significant:
        return f"None is clearly politer. They run from {bottom} to {top}, which may be chance."
    rivals = [
        several.sides[a + b - high].name
        for (a, b), pair in several.pairs.items()
        if high in (a, b) and not pair.scores[0].significant
    ]
    doubt = f" Its lead over {', '.join(rivals)} may be chance." if rivals else ""
    return f"The politest on average is {top}.{doubt} The least polite is {bottom}."


def findings(comparison: Comparison) -> str:
    level = f"at the {100 * comparison.alpha:g}% level, corrected for {comparison.tests} tests"
    if not comparison.findings:
        return f"No score or strategy differs {level}."
    scores = sum(row.significant for row in comparison.scores)
    return (
        f"{scores} of {len(comparison.scores)} scores and {comparison.findings - scores} of "
        f"{len(comparison.strategies)} strategies differ {level}."
    )


def _level(politeness: float) -> str:
    return (
        f"{next((word for word, least in POLITENESS if politeness >= least), 'rude')} ({signed(politeness)})"
    )
