"""Whether a politer rewrite moves a learner's sentence toward people's corrections (JFLEG), by chrF.

Every fifth sentence is for tuning, with `--split dev`. `test` takes a sample of the others.
"""

import argparse
from statistics import fmean

from sacrebleu import sentence_chrf

import tactful
from benchmarks.record import record
from tactful.datasets.parsing import detokenise, read_lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    split = parser.parse_args().split
    files = ["dev.src", *(f"dev.ref{number}" for number in range(4))]
    rows = list(zip(*(map(detokenise, read_lines("jfleg", file)) for file in files), strict=True))
    rows = rows[::5] if split == "dev" else rows[1::5] + rows[3::10]
    gains = [
        sentence_chrf(tactful.rewrite(source).rewrite, corrections).score
        - sentence_chrf(source, corrections).score
        for source, *corrections in rows
    ]
    figures = {"n": len(rows), "toward": fmean(g > 0 for g in gains), "away": fmean(g < 0 for g in gains)}
    if split == "test":
        record("learners", figures)
    else:
        print(figures)


if __name__ == "__main__":
    main()
