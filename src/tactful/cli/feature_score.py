"""A score whose formality comes from a feature model, which can say why."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

from tactful.measure.scoring import DIGITS, Score

if TYPE_CHECKING:
    from tactful.papers.formality_regression.model import FeatureModel


@dataclass(frozen=True, kw_only=True)
class ExplainedScore(Score):
    contributions: Mapping[str, float]

    def to_record(self) -> dict[str, Any]:
        return super().to_record() | {"contributions": dict(self.contributions)}


def score_with(
    scorer: Callable[[str], Score],
    judge: Callable[[Score], Score] | None,
    model: "FeatureModel | None",
    explain: bool,
    message: str,
) -> Score:
    score = judge(scorer(message)) if judge else scorer(message)
    return with_feature_model(score, model, explain) if model else score


def with_feature_model(score: Score, model: "FeatureModel", explain: bool) -> Score:
    def formality(text: str) -> float:
        return round(model.predict(text), DIGITS)

    sentences = (
        replace(each, formality=formality(score.text[each.start : each.end])) for each in score.sentences
    )
    score = replace(score, formality=formality(score.text), sentences=tuple(sentences))
    if not explain:
        return score
    contributions = {group: round(value, DIGITS) + 0.0 for group, value in model.explain(score.text).items()}
    return ExplainedScore(
        *(getattr(score, field.name) for field in fields(score)), contributions=contributions
    )
