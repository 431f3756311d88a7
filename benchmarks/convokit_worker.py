"""Runs in ConvoKit's environment: a JSON list of texts in, a JSON list of each one's strategies out."""

import json
import sys
from contextlib import redirect_stdout


def detect(texts: list[str]) -> list[list[str]]:
    import spacy
    from convokit.politenessStrategies import PolitenessStrategies

    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    detector = PolitenessStrategies(strategy_collection="politeness_local")
    found = []
    # ConvoKit parses one stripped text at a time. Handing it parses made in batches is faster.
    for text, parse in zip(texts, nlp.pipe((text.strip() for text in texts), batch_size=32), strict=True):
        utterance = detector.transform_utterance(text, spacy_nlp=lambda _, parse=parse: parse)
        found.append([name for name, used in utterance.meta["politeness_strategies"].items() if used])
    return found


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):  # ConvoKit prints notices.
        answer = detect(json.load(sys.stdin))
    json.dump(answer, sys.stdout)
