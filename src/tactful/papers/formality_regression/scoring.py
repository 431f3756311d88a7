"""A score whose formality comes from a feature model, which can say why."""

from dataclasses import fields, replace
from pathlib import Path

from tactful.measure.explained import ExplainedScore
from tactful.measure.options import Scorer
from tactful.measure.scoring import DIGITS, Score
from tactful.papers.formality_regression.model import FeatureModel


def feature_scorer(scorer: Scorer, folder: Path, explain: bool) -> Scorer:
    model = FeatureModel.load(folder)
    # A missing parser must stop the run here, and not spoil every row.
    model.predict("Hello.")
    return lambda text: with_feature_model(scorer(text), model, explain)


def with_feature_model(score: Score, model: FeatureModel, explain: bool) -> Score:
    def formality(text: str) -> float:
        return round(model.predict(text), DIGITS)

    if score.rubric is None:
        return score
    sentences = (
        replace(each, formality=formality(score.text[each.start : each.end])) for each in score.sentences
    )
    score = replace(score, formality=formality(score.text), sentences=tuple(sentences))
    if not explain:
        return score
    contributions = {group: round(value, DIGITS) + 0.0 for group, value in model.explain(score.text).items()}
    return ExplainedScore(
        **{field.name: getattr(score, field.name) for field in fields(score)}, contributions=contributions
    )
