"""Fu et al.'s Table 2, judged by ConvoKit's detector and the published readers."""

import argparse
import json
import random
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations
from pathlib import Path

import numpy as np
from scipy.stats import ttest_rel

from benchmarks import convokit_judge
from benchmarks.bleu import character_bleu, word_bleu
from benchmarks.parallel import run_all
from benchmarks.record import record
from tactful._api import rewriter_for
from tactful.channels.channel_files import load_channel
from tactful.datasets import paraphrase
from tactful.datasets.messages import messages
from tactful.measure.analysis import Analysis
from tactful.measure.reader_files import load_reader
from tactful.rewriting.editing.source import Source
from tactful.strategies.literal import detect_literally
from tactful.text.message import Message

SEED = 0
CHANNEL = "english-chinese"
SYSTEMS = {
    "retrieval": {"preset": "paper", "planner": "retrieval"},
    "retrieval, no constraints": {"preset": "paper", "planner": "retrieval"},
    "greedy": {"preset": "paper", "planner": "greedy"},
    "greedy, no constraints": {"preset": "paper", "planner": "greedy"},
    "exact (--preset paper)": {"preset": "paper"},
    "default": {},
}


@dataclass(frozen=True)
class Case:
    id: str
    text: str
    sender: str = "average"
    receiver: str = "average"
    back_translation: str | None = None
    is_translated: bool = False


@dataclass(frozen=True)
class Output:
    text: str
    planned: frozenset[str] | None = None


def test_cases(experiment: str) -> list[Case]:
    if experiment == "A":
        return [
            Case(m.id, m.text, back_translation=m.back_translation, is_translated=True)
            for m in paraphrase.experiment_a()
        ]
    return [Case(m.id, m.text, m.sender, m.receiver) for m in paraphrase.experiment_b()]


def dev_cases(experiment: str) -> list[Case]:
    """The paper's validation messages, chosen the way it chose its test messages."""
    texts = paraphrase.validation_messages()
    random.Random(SEED).shuffle(texts)
    found = {text: frozenset(f.strategy for f in detect_literally(Message.parse(text))) for text in texts}
    if experiment == "A":
        groups = (
            [t for t in texts if name in found[t]][:40] for name in sorted(load_channel(CHANNEL).at_risk)
        )
        return [Case("", text, is_translated=True) for group in groups for text in group]
    cases = []
    for sender, receiver in permutations(paraphrase.READERS[1:], 2):
        gaps = {t: abs(level(sender, found[t]) - level(receiver, found[t])) for t in texts}
        cases += [Case("", text, sender, receiver) for text in sorted(texts, key=gaps.get)[-56::4]]
    return cases


def level(reader: str, strategies: frozenset[str]) -> float:
    return _reader(reader).perceive(strategies, 0.0)


def outputs_of(system: str, cases: list[Case], engine: str | None = None) -> list[Output]:
    return run_all(_run, [(system, case, engine) for case in cases])


def row(cases: list[Case], outputs: list[Output], at_risk_arrives: bool = True) -> tuple[dict, np.ndarray]:
    """One row of the table, and each message's gap, by default as the paper counts it."""
    sources, texts = [case.text for case in cases], [output.text for output in outputs]
    judged = convokit_judge.strategies(sources + texts)
    before, after = judged[: len(cases)], judged[len(cases) :]
    meant = np.array([level(case.sender, found) for case, found in zip(cases, before, strict=True)])
    lost = load_channel(CHANNEL).at_risk if cases[0].is_translated else frozenset()

    def gaps(sets) -> np.ndarray:
        return np.abs(meant - [level(case.receiver, found) for case, found in zip(cases, sets, strict=True)])

    figures = {
        "MAE_plan": None
        if outputs[0].planned is None
        else gaps([o.planned - lost for o in outputs]).mean().item(),
        "MAE_gen": gaps(after).mean().item(),
        "MAE_gen, at-risk markers counted as lost": gaps([found - lost for found in after]).mean().item(),
        "BLEU-s, characters": character_bleu(texts, sources),
        "BLEU-s, words": word_bleu(texts, sources),
        "#-ADDED": np.mean([len(new - old) for old, new in zip(before, after, strict=True)]).item(),
        "non-marker words kept": _words_kept(sources, texts),
    }
    return figures, gaps(after if at_risk_arrives else [found - lost for found in after])


def table(experiment: str, cases: list[Case], systems: list[str]) -> dict:
    outputs = {"no intervention": [Output(case.back_translation or case.text) for case in cases]}
    for name in paraphrase.SYSTEMS:
        texts = paraphrase.published_outputs(experiment, name)
        outputs[f"published {name}"] = [Output(texts[case.id]) for case in cases]
    outputs |= {system: outputs_of(system, cases) for system in systems}
    # One call, since ConvoKit is slow to start.
    convokit_judge.strategies(
        [case.text for case in cases] + [o.text for each in outputs.values() for o in each]
    )
    rows = {name: row(cases, each) for name, each in outputs.items()}
    ours = rows["exact (--preset paper)"][1]
    for figures, gaps in rows.values():
        figures["p, paired t-test against exact"] = (
            None if gaps is ours else ttest_rel(gaps, ours).pvalue.item()
        )
    return {name: figures for name, (figures, _) in rows.items()}


def default_table(experiment: str, split: str, sample: int) -> dict:
    """Tactful's own way, beside the paper's and beside sending each message as it is."""
    cases = (test_cases if split == "test" else dev_cases)(experiment)
    cases = random.Random(SEED).sample(cases, min(sample, len(cases)))
    outputs = {"as it is": [Output(case.text) for case in cases]}
    outputs |= {system: outputs_of(system, cases) for system in list(SYSTEMS)[-2:]}
    convokit_judge.strategies(output.text for each in outputs.values() for output in each)
    rows = {name: row(cases, each, at_risk_arrives=False) for name, each in outputs.items()}
    return {
        name: figures
        | {
            "edited": sum(
                output.text != case.text for output, case in zip(outputs[name], cases, strict=True)
            ),
            "further": int((gaps > rows["as it is"][1] + 1e-9).sum()),
        }
        for name, (figures, gaps) in rows.items()
    }


def generator_table(experiment: str, engine: str, sample: int) -> dict:
    cases = random.Random(SEED).sample(test_cases(experiment), sample)
    return {
        "generator, --preset paper": row(cases, outputs_of("exact (--preset paper)", cases, engine))[0],
        "edits, --preset paper": row(cases, outputs_of("exact (--preset paper)", cases))[0],
        "default": row(cases, outputs_of("default", cases))[0],
    }


def _run(system: str, case: Case, engine: str | None) -> Output:
    rewriter = _rewriter(system, engine)
    circumstance = replace(
        rewriter.aim.circumstance,
        sender=_reader(case.sender),
        receiver=_reader(case.receiver),
        channel=_channel() if case.is_translated else None,
    )
    rewriter = replace(rewriter, aim=replace(rewriter.aim, circumstance=circumstance))
    source = Source(Analysis.of(case.text))
    best = rewriter.ranked(source, rewriter.aim_for(source), [])[0].candidate
    return Output(
        best.text, best.plan.strategies if best.plan else frozenset(circumstance.markers(best.analysis))
    )


@cache
def _rewriter(system: str, engine: str | None):
    examples = [text for text in messages("talk-pages") if len(text) < 250] if "retrieval" in system else []
    rewriter = rewriter_for(
        None, {"sender": "average", "examples": examples, "engine": engine, **SYSTEMS[system]}
    )
    if "no constraints" in system:
        return replace(rewriter, proposers=(replace(rewriter.proposers[-1], constrained=False),))
    return rewriter


@cache
def _reader(name: str):
    return load_reader(paraphrase.reader_path(name))


@cache
def _channel():
    return load_channel(CHANNEL)


def _words_kept(sources: list[str], texts: list[str]) -> float:
    kept = total = 0
    for source, text in zip(sources, texts, strict=True):
        message = Message.parse(source)
        marked = [message.tokens[n].text for finding in detect_literally(message) for n in finding.indices]
        content = _words(source) - _words(" ".join(marked))
        kept, total = kept + (content & _words(text)).total(), total + content.total()
    return kept / total


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[a-z0-9]+", text.lower().replace(" n't", "n't")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test", help="dev only prints")
    parser.add_argument("--default", action="store_true", help="measure Tactful's default, on a sample")
    parser.add_argument("--generator", type=Path, help="compare this trained generator, on a sample")
    parser.add_argument("--sample", type=int, default=200, help="messages per experiment, in a sample")
    arguments = parser.parse_args()
    if arguments.generator:
        figures = {e: generator_table(e, str(arguments.generator), arguments.sample) for e in "AB"}
        training = json.loads((arguments.generator / "manifest.json").read_text())["training"]
        record("generator", figures, seed=SEED, sample=arguments.sample, training=training)
    elif arguments.split == "dev":
        print(json.dumps({e: default_table(e, "dev", arguments.sample) for e in "AB"}, indent=1))
    elif arguments.default:
        figures = {e: default_table(e, "test", arguments.sample) for e in "AB"}
        record("paraphrase_default", figures, seed=SEED, sample=arguments.sample)
    else:
        record("paraphrase", {e: table(e, test_cases(e), list(SYSTEMS)[:-1]) for e in "AB"})


if __name__ == "__main__":
    main()
