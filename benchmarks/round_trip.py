"""Rewrites for Apertium, really translated there and back, against no intervention."""

import argparse
import json
import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
from sacrebleu.metrics import CHRF
from scipy.stats import ttest_rel

from benchmarks import convokit_judge
from benchmarks.outside_scorer import OutsideScorer
from benchmarks.paraphrase import level
from benchmarks.record import record
from tactful._api import rewriter_for
from tactful.channels.channel import Channel
from tactful.channels.channel_files import load_channel
from tactful.channels.fitting import RoundTrip, fit_channel, probes
from tactful.channels.phrasings import phrasing_probes
from tactful.channels.translators import Translator, open_translator
from tactful.datasets import rated

SEED, SAMPLE = 0, 150
LANGUAGES = ("spa", "cat")  # Debian's apertium-eng-spa and apertium-eng-cat.
FURTHER_BY = 0.05  # Any other word moves the outside scorer a little.

Judge = Callable[[list[str]], np.ndarray]


class _NotYetTranslatedError(Exception):
    pass


def requests(split: str, sample: int) -> list[str]:
    texts = [r.text for r in rated.stanford() if r.split == split and r.section == "wikipedia"]
    return random.Random(SEED).sample(texts, sample)


def channel_for(language: str, translator: Translator) -> Channel:
    """The preset, or what `tactful fit channel` makes."""
    if language == "spa":
        return load_channel("english-spanish")
    general, phrases = (
        list(map(RoundTrip, texts, translator.round_trip(texts))) for texts in (probes(), phrasing_probes())
    )
    return fit_channel(general, language, translator.description, phrases)


def verified(texts: Sequence[str], channel: Channel, translator: Translator) -> list[str]:
    """What `--verify` writes. Apertium is slow to start, so all the messages wait for one batch."""
    known: dict[str, str] = {}
    wanted: list[str] = []

    def round_trip(versions: Sequence[str]) -> list[str]:
        if missing := [version for version in versions if version not in known]:
            wanted.extend(missing)
            raise _NotYetTranslatedError
        return [known[version] for version in versions]

    rewriter = rewriter_for(None, {"channel": channel})
    circumstance = replace(rewriter.aim.circumstance, round_trip=round_trip)
    rewriter = replace(rewriter, aim=replace(rewriter.aim, circumstance=circumstance))
    done: dict[str, str] = {}
    while left := [text for text in texts if text not in done]:
        for text in left:
            with suppress(_NotYetTranslatedError):
                done[text] = rewriter(text).rewrite
        known |= zip(wanted, translator.round_trip(wanted), strict=True)
        wanted.clear()
    return [done[text] for text in texts]


def table(
    texts: list[str], sent: dict[str, list[str]], translator: Translator, judges: dict[str, Judge]
) -> dict:
    # Apertium leaves two spaces where it drops a word. No reader would see that, and ConvoKit trips on it.
    arrived = {name: _evenly_spaced(translator.round_trip(each)) for name, each in sent.items()}
    meant = _evenly_spaced(texts)
    convokit_judge.strategies([*meant, *(text for each in arrived.values() for text in each)])
    figures: dict[str, dict] = {}
    for name, versions in sent.items():
        edited = np.array(versions) != np.array(texts)
        figures[name] = {"edited": int(edited.sum())}
        for judge, score in judges.items():
            alone, gaps = (np.abs(score(arrived[each]) - score(meant)) for each in ("no intervention", name))
            figures[name][judge] = {"gap": gaps.mean().item()}
            if edited.any():
                figures[name][judge] |= {
                    "p": ttest_rel(gaps, alone).pvalue.item(),
                    "nearer": int((gaps < alone - FURTHER_BY).sum()),
                    "further": int((gaps > alone + FURTHER_BY).sum()),
                    "further at all": int((gaps > alone + 1e-9).sum()),
                }
        if edited.any():
            figures[name]["chrF of the edited, from sent to returned"] = {
                each: _chrf(np.array(sent[each])[edited], np.array(arrived[each])[edited])
                for each in ("no intervention", name)
            }
    return figures


def _evenly_spaced(texts: Sequence[str]) -> list[str]:
    return [" ".join(text.split()) for text in texts]


def _chrf(sent: np.ndarray, returned: np.ndarray) -> float:
    return CHRF(lowercase=True).corpus_score(returned.tolist(), [sent.tolist()]).score


def outside_judges() -> dict[str, Judge]:
    return {
        "outside scorer": OutsideScorer().score,
        "ConvoKit and the published reader": lambda each: np.array(
            [level("average", found) for found in convokit_judge.strategies(each)]
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test", help="dev only prints")
    parser.add_argument("--sample", type=int, default=SAMPLE)
    arguments = parser.parse_args()
    texts, judges, figures = requests(arguments.split, arguments.sample), outside_judges(), {}
    for language in LANGUAGES:
        translator = open_translator(f"apertium:{language}")
        channel = channel_for(language, translator)
        rewriter = rewriter_for(None, {"channel": channel})
        sent = {
            "no intervention": texts,
            "--channel": [rewriter(text).rewrite for text in texts],
            "--channel --verify": verified(texts, channel, translator),
        }
        for name, versions in sent.items() if arguments.split == "dev" else ():
            for text, version in zip(texts, versions, strict=True):
                if version != text:
                    print(f"{language} {name}\n  {text}\n  {version}")
        figures[translator.description] = table(texts, sent, translator, judges)
    if arguments.split == "dev":
        print(json.dumps(figures, indent=1))
    else:
        record("round_trip", figures, seed=SEED, sample=arguments.sample)


if __name__ == "__main__":
    main()
