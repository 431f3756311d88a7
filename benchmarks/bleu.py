"""BLEU against the inputs, counted so as to give Fu et al.'s figures on their published outputs."""

import re

from sacrebleu import BLEU


def character_bleu(outputs: list[str], inputs: list[str]) -> float:
    """Case-sensitive, and a space is a character. sacreBLEU would drop it."""
    spaced = [[text.replace(" ", "␣") for text in side] for side in (outputs, inputs)]
    return BLEU(tokenize="char", force=True).corpus_score(spaced[0], spaced[1:]).score


def word_bleu(outputs: list[str], inputs: list[str]) -> float:
    split = [
        [" ".join(re.findall(r"\w+|[^\w\s]", text.lower())) for text in side] for side in (outputs, inputs)
    ]
    return BLEU(tokenize="none", force=True).corpus_score(split[0], split[1:]).score
