"""A comparison of two sides as one HTML page."""

import math

from tactful.measure.comparison import markup, plots, wording
from tactful.measure.comparison.results import Comparison, ScoreDifference, StrategyDifference
from tactful.strategies.catalogue import catalogue

_A, _B = markup.tag(0), markup.tag(1)
_LOG_ODDS_REACH = 4
_STRATEGIES_SHOWN = 10


def html_report(comparison: Comparison) -> str:
    """A whole document, with every name and message escaped."""
    a, b = (markup.text(side.name) for side in comparison.sides)
    distributions = "".join(
        f"<figure><figcaption>{row.measure.label}</figcaption>{plots.distribution_plot(row)}</figure>"
        for row in comparison.scores
    )
    sections = f"""<h2>Scores</h2>
<p class="help">Differences are A less B. A filled point is a finding, in the colour of the higher side;
a hollow one may be chance. An effect size of 0.2 is usually called small, and 0.8 large.</p>
{_scores(comparison)}
<h2>Distributions</h2>
<p class="help">The share of the messages of {_A} and {_B} at each score. Pointers mark the means.</p>
<div class="plots">{distributions}</div>
<h2>Most telling messages</h2>
<p class="help">The highest of the higher side and the lowest of the other: extremes, not typical ones.</p>
{"".join(map(_examples, comparison.most_telling()))}
<h2>Strategies</h2>
{_strategies(comparison)}
<h2>Method</h2>
{_method(comparison)}"""
    heading = f"{a} <span>compared with</span> {b}"
    return markup.document(heading, wording.verdict(comparison), comparison.sides, comparison.notes, sections)


def _scores(comparison: Comparison) -> str:
    effects = [row.effect_size for row in comparison.scores if row.effect_size]
    furthest = max(
        (abs(end or 0) for each in effects for end in (each.low, each.value, each.high)), default=0
    )
    reach = min(4, max(1, math.ceil(2 * furthest)) / 2)
    level = wording.confidence(comparison.alpha)
    head = ["Score", f"Mean {_A}", f"Mean {_B}", "Difference", f"{level} interval", "Relative"]
    head += ["Effect size", plots.interval_axis(reach), "Corrected p"]
    rows = []
    for row in comparison.scores:
        size, measure = row.effect_size, row.measure
        cells = [f"{mean:.2f}" for mean in row.means]
        cells += [
            wording.signed(row.difference.value),
            wording.interval(row.difference),
            wording.relative(row),
        ]
        plot = plots.interval_plot(size, reach, row.significant, wording.interval(size)) if size else ""
        cells += [wording.effect(row), plot, markup.text(wording.p_value(row.p_corrected))]
        label = f"{measure.label} <small>{measure.lowest} to {measure.highest}</small>"
        rows.append(markup.row(label, cells, row.significant))
    return markup.table(head, rows)


def _examples(row: ScoreDifference) -> str:
    quotes = (
        "".join(
            f'<blockquote class="{colour}">{tag}<p dir="auto">{markup.text(example.text)}</p>'
            f"<small>{example.score:.2f}</small></blockquote>"
            for example in examples
        )
        for colour, tag, examples in zip("ab", (_A, _B), row.examples, strict=True)
    )
    columns = "".join(f"<div>{column}</div>" for column in quotes)
    return f'<h3>{wording.direction(row)}</h3><div class="quotes">{columns}</div>\n'


def _strategies(comparison: Comparison) -> str:
    if not comparison.strategies:
        return '<p class="help">No message uses any of the strategies.</p>'
    head = [
        "Strategy",
        f"Rate {_A}",
        f"Rate {_B}",
        "Log odds",
        f"{wording.confidence(comparison.alpha)} interval",
    ]
    head += [plots.interval_axis(_LOG_ODDS_REACH), "Corrected p"]
    rows = [_strategy(row) for row in comparison.strategies]
    shown = max(_STRATEGIES_SHOWN, sum(row.significant for row in comparison.strategies))
    section = (
        '<p class="help">The share of messages that use each strategy, the clearest difference first, with '
        "an example from the side that uses it more. Log odds of 0.7 mean twice the odds in A.</p>"
    ) + markup.table(head, rows[:shown], "strategies")
    if rest := rows[shown:]:
        summary = f"<summary>{len(rest)} more with no clear difference</summary>"
        section += f"<details>{summary}{markup.table(head, rest, 'strategies')}</details>"
    return section


def _strategy(row: StrategyDifference) -> str:
    example = markup.text(row.examples[row.rates[1] > row.rates[0]])
    explanation = markup.text(catalogue()[row.strategy].explanation)
    name = markup.text(wording.strategy(row.strategy))
    label = f'<span title="{explanation}">{name}</span><q dir="auto">{example}</q>'
    cells = [
        f"{markup.text(wording.rate(rate))}<small>n = {n:,}</small>"
        for rate, n in zip(row.rates, row.counts, strict=True)
    ]
    interval = wording.interval(row.log_odds)
    cells += [wording.signed(row.log_odds.value), interval]
    cells += [plots.interval_plot(row.log_odds, _LOG_ODDS_REACH, row.significant, interval)]
    return markup.row(label, [*cells, markup.text(wording.p_value(row.p_corrected))], row.significant)


def _method(comparison: Comparison) -> str:
    if comparison.sides[0].groups:
        tests = (
            "Scores are tested with cluster-robust (CR2) errors, so a group's messages do not count as "
            "independent. A strategy must pass that test and Fisher's exact test, on counts "
            "shrunk to allow for the groups."
        )
    else:
        tests = (
            "Scores are tested with a t-test for unequal variances, and strategies with Fisher's exact test."
        )
    return (
        f'<p class="help">{wording.findings(comparison)} {tests} The p-values have Holm\'s correction. The '
        "intervals do not, so one can exclude zero without being a finding. The effect size is Hedges' g. "
        "The relative difference is a share of B's mean, and has no meaning on a scale that crosses zero. "
        f"{wording.CAVEAT}</p>"
    )
