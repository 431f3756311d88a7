"""The encoder's heads against ratings and labels that it was not trained on.

`--split dev` is for choosing between models: it reads no test data, and only prints.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.stats import spearmanr

from benchmarks.record import record
from tactful.datasets import rated
from tactful.datasets.messages import CORPORA, messages
from tactful.datasets.parsing import detokenise, read_lines
from tactful.measure.analysis import Analysis
from tactful.models.encoder import default_encoder
from tactful.models.pieces import ACTS, MEASURES, RUBRIC
from tactful.text.message import Message
from tactful.train.encoder.labelled import labelled_acts, model_labelled

SEED, THREADS, PER_CORPUS = 0, 2, 60
NEUTRAL = 0.35

# Zhang and Yu's example, from the lowest level to the highest on three of their scales.
PARIS = {
    "minimal": "paris next month. flights hotels?",
    "original": "Hi, I'm looking to plan a trip to Paris next month. "
    "Can you help me find good flight and hotel options?",
    "enriched": "Good afternoon! I'm planning a vacation to Paris in the coming month and would appreciate "
    "your help finding the best deals on both flights and accommodations. Thank you!",
}
PARIS_SCALES = ("fluency", "rubric_politeness", "diversity")

Figures = dict[str, Any]


def politeness_accuracy(section: str, split: rated.Split) -> Figures:
    """The threshold is chosen on `dev`, so on that split `accuracy` flatters the model."""
    threshold = best_threshold(*_stanford(section, "dev"))
    scores, polite = _stanford(section, split)
    return {
        "n": len(polite),
        "threshold": threshold,
        "accuracy": _accuracy(scores, polite, threshold),
        f"accuracy_at_{NEUTRAL}": _accuracy(scores, polite, NEUTRAL),
    }


def best_threshold(scores: np.ndarray, polite: np.ndarray) -> float:
    """The cut between two neighbouring scores that gets most right. Of several, the middle one."""
    cuts = np.array([(low + high) / 2 for low, high in pairwise(np.unique(scores))])
    right = np.array([_accuracy(scores, polite, cut) for cut in cuts])
    best = cuts[right == right.max()]
    return float(best[len(best) // 2])


def formality_by_genre(split: rated.Split) -> Figures:
    """Raters read quoted strings and we do not, so the sentences with none are also given apart."""
    figures = {}
    for genre in rated.FORMALITY_GENRES:
        rows = [
            rated.Rated(s.text, s.formality)
            for s in rated.formality()
            if (s.split, s.genre) == (split, genre)
        ]
        unquoted = [
            row for row in rows if all(s.kind != "quotation" for s in Message.parse(row.text).protected)
        ]
        figures[genre] = _against("formality", rows) | {"without_quotations": _against("formality", unquoted)}
    return figures


def tokenisation_shift(split: rated.Split) -> Figures:
    """How formality moves when a sentence is given as the corpus has it ("do n't , -LRB-"), not as typed."""
    held_out = {sentence.text for sentence in rated.formality() if sentence.split == split}
    lines = (line for genre in ("answers", "email") for line in read_lines("pavlick-tetreault-2016", genre))
    typed = {text: detokenise(text) for text in (line.split("\t", 3)[3].strip() for line in lines)}
    pairs = {text: plain for text, plain in typed.items() if plain in held_out and plain != text}
    shifts = _scores("formality", pairs.keys()) - _scores("formality", pairs.values())
    return {
        "n": len(pairs),
        "largest": float(abs(shifts).max()),
        "mean": float(abs(shifts).mean()),
        "mean_signed": float(shifts.mean()),
    }


def informativeness(split: rated.Split) -> Figures:
    corpora = {domain: rated.specificity(domain) for domain in ("twitter", "yelp", "movie")}
    corpora["squinky"] = rated.squinky("Informativeness")
    figures = {}
    for name, corpus in corpora.items():
        rows = _part(corpus, split)
        found = _against("informativeness", rows)
        length = _spearman(_word_counts(row.text for row in rows), [row.rating for row in rows])
        figures[name] = found | {"word_count_alone": length, "gain": found["spearman"] - length}
    return figures


def model_label_agreement() -> Figures:
    """Against the model-made labels that training holds back."""
    labels = defaultdict(list)
    for example in model_labelled("dev"):
        for target in example.targets:
            labels[target.measure].append(rated.Rated(example.text, target.value))
    figures = {measure: _against(measure, labels[measure]) for measure in MEASURES}
    talk_pages = set(messages("talk-pages"))
    comments = [row for row in labels["politeness"] if row.text in talk_pages]
    return figures | {"politeness_on_talk_pages": _against("politeness", comments)}


def act_agreement() -> Figures:
    """Against the model-made labels that training holds back. `confusion` is by label, then by guess."""
    counts: Counter[tuple[str, str]] = Counter()
    for example in labelled_acts("dev"):
        analysis = Analysis.of(example.text)
        token_at = {token.start: index for index, token in enumerate(analysis.message.tokens)}
        for offset, allowed in example.acts.items():
            guess = ACTS[analysis.encoding.acts[token_at[offset]].argmax()]
            # A verb labelled "none" may carry any of the sentence's acts.
            counts[allowed[0], allowed[0] if guess in allowed else guess] += 1
    return {
        "n": counts.total(),
        "accuracy": sum(counts[act, act] for act in ACTS) / counts.total(),
        "confusion": {label: {guess: counts[label, guess] for guess in ACTS} for label in ACTS},
    }


def rubric_correlations() -> Figures:
    """Spearman between the six scales, and with length, on as many messages from each open corpus."""
    rng = random.Random(SEED)
    texts = [text for corpus in CORPORA for text in rng.sample(messages(corpus), PER_CORPUS)]
    columns = {scale: _scores(scale, texts) for scale in RUBRIC} | {"word_count": _word_counts(texts)}
    table = {a: {b: _spearman(columns[a], columns[b]) for b in columns if b != a} for a in RUBRIC}
    return {"n": len(texts), "spearman": table}


def paris() -> Figures:
    scores = {scale: _scores(scale, PARIS.values()).tolist() for scale in PARIS_SCALES}
    return {
        scale: dict(zip(PARIS, values, strict=True)) | {"in_order": all(a < b for a, b in pairwise(values))}
        for scale, values in scores.items()
    }


def evaluate(split: rated.Split) -> Figures:
    figures = {
        "politeness": {name: politeness_accuracy(name, split) for name in ("wikipedia", "stack-exchange")},
        "formality": formality_by_genre(split),
        "fluency": {"gug": _against("fluency", _part(rated.gug_fluency(), split))},
        "informativeness": informativeness(split),
        "emotion": {"emobank": _against("emotion", _part(rated.emobank_arousal(), split))},
        "model_labelled": model_label_agreement(),
        "model_labelled_acts": act_agreement(),
    }
    if split == "test":
        figures["politeness"]["holistic"] = _against("politeness", rated.holistic_politeness())
        figures["formality"]["squinky"] = _against("formality", _part(rated.squinky("Formality"), split))
        figures["formality"]["shift_when_tokenised"] = tokenisation_shift(split)
        figures["rubric_correlations"] = rubric_correlations()
        figures["paris"] = paris()
    return figures


@cache
def _all_scores(text: str) -> dict[str, float]:
    return Analysis.of(text).scores


def _scores(measure: str, texts: Iterable[str]) -> np.ndarray:
    default_encoder()  # Loaded here, or each thread would load its own.
    with ThreadPoolExecutor(THREADS) as pool:
        return np.array([scores[measure] for scores in pool.map(_all_scores, texts)])


def _stanford(section: str, split: rated.Split) -> tuple[np.ndarray, np.ndarray]:
    requests = [r for r in rated.stanford() if r.section == section and r.split == split]
    return _scores("politeness", (r.text for r in requests)), np.array([r.polite for r in requests])


def _part(rows: Iterable[rated.Rated], split: rated.Split) -> list[rated.Rated]:
    return [row for row in rows if row.split == split]


def _against(measure: str, rows: Sequence[rated.Rated]) -> Figures:
    scores = _scores(measure, (row.text for row in rows))
    return {"n": len(rows), "spearman": _spearman(scores, [row.rating for row in rows])}


def _accuracy(scores: np.ndarray, polite: np.ndarray, threshold: float) -> float:
    return float(np.mean((scores > threshold) == polite))


def _spearman(first: np.ndarray, second: np.ndarray | Sequence[float]) -> float:
    return float(spearmanr(first, second).statistic)


def _word_counts(texts: Iterable[str]) -> np.ndarray:
    return np.array([len(text.split()) for text in texts])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    split = parser.parse_args().split
    figures = evaluate(split)
    if split == "test":
        record("encoder", figures, seed=SEED)
        return
    for head, parts in json.loads(json.dumps(figures), parse_float=lambda x: round(float(x), 3)).items():
        for part, values in parts.items():
            print(f"{head:20} {part:25} {values}")


if __name__ == "__main__":
    main()
