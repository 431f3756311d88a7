"""The enriched style: correct spelling and punctuation, whole sentences, fuller words, and courtesy."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tactful.english import words
from tactful.english.clauses import STARTS_SENTENCE
from tactful.english.courtesies import SHORT_REPLIES
from tactful.english.nouns import I_YOU_WE
from tactful.english.questions import AFTER_AN_ASKING_VERB, CAN_COULD_WOULD, INVERTING
from tactful.restyling.courtesy import edges, framed
from tactful.restyling.engine import Task
from tactful.restyling.fragments import completions
from tactful.restyling.result import StyleScores
from tactful.restyling.spelling import name_capitals, spelling_changes
from tactful.restyling.wording import WORDING, richer_words
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.editing.formality import formality_changes, read_swaps, swapped
from tactful.rewriting.editing.source import Change, Source
from tactful.text.edits import Edit
from tactful.text.sentences import Sentence

_CLOSE = 0.25


def enriched_edits(task: Task) -> tuple[Edit, ...]:
    """Each stage reads the last one's result, since the tags of a mended sentence are surer."""
    chance = task.random()
    return courteous(punctuated(completed(spelled_out(task.source), chance)), task, chance).edits


def spelled_out(source: Source) -> Candidate:
    repairs = [*spelling_changes(source), *swapped(source, read_swaps(WORDING)["repairs"])]
    text = _with(Candidate.of(source), repairs)
    # A capital on a fragment would make it look like a name, so capitals wait.
    changes = formality_changes(text.current, "formal")
    return _with(text, (change for change in changes if change.reason.startswith("Spells")))


def completed(text: Candidate, chance: random.Random) -> Candidate:
    return _with(text, completions(text.current, chance))


def punctuated(text: Candidate) -> Candidate:
    marks = [*_marks(text.current), *name_capitals(text.current)]
    text = _with(text, [*formality_changes(text.current, "formal"), *marks])
    return text.edited(list(_spacing(text.current))) or text


def courteous(text: Candidate, task: Task, chance: random.Random) -> Candidate:
    if _shortfall(text, task) > _CLOSE:
        text = _with(text, framed(text.current, task.steps, chance))
    text = _with(text, richer_words(text.current, task.steps + 1, chance))
    if (shortfall := _shortfall(text, task)) > _CLOSE:
        text = _with(text, edges(text.current, shortfall, chance))
    return text


def _shortfall(candidate: Candidate, task: Task) -> float:
    return task.target.politeness - StyleScores.of(candidate.analysis).politeness


def _with(candidate: Candidate, changes: Iterable[Change]) -> Candidate:
    """Of two changes to the same words, the earlier is made."""
    taken: set[int] = set()
    apart = []
    for change in filter(candidate.current.allows, changes):
        if taken.isdisjoint(range(change.first, change.stop)):
            taken.update(range(change.first, change.stop))
            apart.append(change)
    return candidate.changed(apart)


def _marks(source: Source) -> Iterator[Change]:
    """What formality leaves alone: the end of a short sentence, a comma after "yes", a name's capital."""
    tokens, reason = source.tokens, "Adds punctuation"
    for sentence in source.message.sentences:
        first, last = sentence.first, sentence.stop - 1
        word, following = tokens[first].norm, source.message.norm(first + 1, sentence)
        if word in SHORT_REPLIES and following in STARTS_SENTENCE - {"there"}:
            yield Change(first + 1, first + 1, ",", reason, after=True)
        if last - first > 1 and tokens[end := last - tokens[last].is_terminal].norm == "please":
            yield from [Change(end, end, ",", reason, after=True)] * tokens[end - 1].is_word
        if tokens[last].text == "." and _ends_in_asking(source, sentence):
            yield Change(last, last + 1, "?", reason)
        is_open = tokens[last].kind != "emoji" and not tokens[last].is_punctuation
        is_own_line = len(source.message.sentences) > 1 and source.has_own_line(sentence)
        if is_open and not (sentence.listed or is_own_line or source.gap(sentence.stop)[:1].strip()):
            opener = following if word in words.PREPOSITIONS else word.removesuffix("'s")
            inverts = opener in words.AUXILIARIES and following != "not" and not opener.endswith("n't")
            asks = (opener in words.QUESTION_WORDS and following != "a") or (
                inverts and source.directs(first) < 0.5
            )
            asks = asks or any(
                tokens[n].norm in INVERTING and tokens[n + 1].norm in AFTER_AN_ASKING_VERB
                for n in range(first, last)
            )
            if tokens[last].kind in ("word", "number", "link") and not tokens[last].text.endswith("."):
                mark = Change(sentence.stop, sentence.stop, "?" if asks else ".", reason)
                yield replace(mark, after=True)


def _ends_in_asking(source: Source, sentence: Sentence) -> bool:
    """ "It failed, could you look into it." """
    commas = [n for n in sentence.indices[:-3] if source.tokens[n].text == ","]
    first = commas[-1] + 1 if commas else sentence.first
    word, following = (source.message.norm(first + step, sentence) for step in (0, 1))
    return word in CAN_COULD_WOULD and following in I_YOU_WE


def _spacing(source: Source) -> Iterator[Edit]:
    tokens, reason = source.tokens, "Mends the spacing"
    for index, token in enumerate(tokens[1:], 1):
        gap, before = source.gap(index), tokens[index - 1]
        if gap.strip(" ") or {index - 1, index} <= source.kept:
            continue
        is_mark = token.text in (",", ".", "?", "!") and before.kind in ("word", "number")
        if is_mark and (index + 1 == len(tokens) or tokens[index + 1].kind != "number"):
            wanted = ""
        elif token.is_word and (before.text in (",", "?", "!") or index in source.view.openings):
            wanted = " " if before.is_terminal or before.text == "," else gap
        else:
            wanted = " " if gap and before.is_word and token.is_word else gap
        if wanted != gap:
            yield Edit(before.end, token.start, wanted, reason)
