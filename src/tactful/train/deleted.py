"""Real sentences with one marker deleted: what teaches a model where markers go."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from tactful.datasets.messages import messages
from tactful.strategies.detector import detect
from tactful.strategies.literal import detect_literally
from tactful.strategies.markers import Finding
from tactful.text.message import Message
from tactful.text.sentences import Sentence

_CORPORA = {
    "talk-pages": 8000, "stanford": 9000, "enron-polite": 9000, "formality": 3000, "paradetox": 2000,
    "sgd-customer": 1500, "sgd-agent": 800, "coffee-customer": 600, "coffee-agent": 600, "woz-customer": 500,
    "banking77": 2500, "clinc150": 3500,
}  # fmt: skip
_LONGEST = 30
_FRAMES = ("Subjunctive", "Indicative")


@dataclass(frozen=True)
class Deletion:
    strategy: str
    context: str
    offset: int  # Where in the context the marker stood.
    original: str
    is_command: bool  # What is left is a bare command, whose verb is at the offset.


@cache
def deletions() -> dict[str, list[Deletion]]:
    rng = random.Random(0)
    found = defaultdict(list)
    for corpus, count in _CORPORA.items():
        texts = messages(corpus)
        for text in rng.sample(texts, min(count, len(texts))):
            for deletion in _deletions_in(Message.parse(text)):
                found[deletion.strategy].append(deletion)
    return dict(found)


def _deletions_in(message: Message) -> Iterator[Deletion]:
    literal = detect_literally(message)
    if not literal:
        return
    # The literal lists take "around the corner" for a hedge. The full detector weeds those out.
    true = {(found.strategy, index) for found in detect(message) for index in found.indices}
    for finding in literal:
        if (finding.strategy, finding.first) in true and (deletion := _delete(message, finding)):
            yield deletion


def _delete(message: Message, finding: Finding) -> Deletion | None:
    tokens, text = message.tokens, message.text
    number, sentence = next((n, s) for n, s in enumerate(message.sentences) if finding.first < s.stop)
    first, stop = _extent(message, sentence, finding)
    around = message.sentences[max(0, number - 1) : number + 2]
    if around[-1].stop - around[0].first > _LONGEST:
        around = (sentence,)
    if around[-1].stop - around[0].first > _LONGEST or around[-1].stop - around[0].first - (stop - first) < 3:
        return None
    start, end = around[0].start, around[-1].end
    before = text[start : tokens[first].start]
    after = text[tokens[stop].start : end] if stop < around[-1].stop else ""
    if after and tokens[stop].is_punctuation:
        before = before.rstrip(" ,")
    if first == sentence.first and tokens[first].text[0].isupper():
        after = after[:1].upper() + after[1:]
    frame = " ".join(token.norm for token in tokens[first:stop])
    is_command = first == sentence.first and finding.strategy in (*_FRAMES, "Please.Start")
    if finding.strategy in _FRAMES:
        if first != sentence.first or (frame.startswith("w") and "please" not in frame):
            return None
        after = re.sub(r"\?+", ".", after, count=1)
    return Deletion(finding.strategy, before + after, len(before), text[start:end], is_command)


def _extent(message: Message, sentence: Sentence, finding: Finding) -> tuple[int, int]:
    tokens, first, stop = message.tokens, finding.first, finding.stop
    if finding.removal == "segment" or finding.strategy == "Greeting":
        while first > sentence.first and not tokens[first - 1].is_punctuation:
            first -= 1
        while stop < sentence.stop and not tokens[stop].is_punctuation:
            stop += 1
    if finding.strategy in _FRAMES and message.norm(stop, sentence) == "please":
        stop += 1
    opens = first == sentence.first or tokens[first - 1].is_punctuation
    while opens and stop < sentence.stop and tokens[stop].is_punctuation:
        if tokens[stop].is_terminal and first > sentence.first:
            break
        stop += 1
    return first, stop
