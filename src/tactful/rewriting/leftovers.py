"""What a rewrite could not mend, told in the words of the original."""

from collections.abc import Iterator, Sequence

from tactful.measure.notices import Notice
from tactful.rewriting.aim import Aim
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.editing.source import Source
from tactful.rewriting.needs import needy_sentences
from tactful.text.edits import original_offsets

_ABUSIVE = -1.15
_SURELY_LEFT = 0.9  # For a trouble other than a sting, which is less grave and less surely told.
_FAINT_ABOVE = 0.08  # Chosen on the development messages.
_QUOTED_CHARACTERS = 80
_MOST_NOTICES = 20


def takes_no_courtesy(source: Source) -> bool:
    """A greeting or a thanks would read as mockery beside a sting, and would weaken a boundary."""
    return source.analysis.politeness < _ABUSIVE or any(
        map(source.resists_courtesy, source.message.sentences)
    )


def reword_notices(candidate: Candidate, aim: Aim, given: Sequence[Notice] = ()) -> list[Notice]:
    """Warnings that point, in the original, at the words that the writer should look at."""
    told = {(notice.start, notice.end) for notice in given}
    left = sorted([*_left(candidate.current, aim), *_doubtful(candidate, aim)])
    text, notices = candidate.original.message.text, []
    for start, end, fault in left[:_MOST_NOTICES]:
        start, end = original_offsets(candidate.edits, start, end)
        if (start, end) in told:
            continue
        quoted = " ".join(text[start:end][:_QUOTED_CHARACTERS].split())
        notices.append(
            Notice("reword", f'"{quoted}": {fault} No safe edit was found. Reword it yourself.', start, end)
        )
    if len(left) > _MOST_NOTICES:
        notices.append(Notice("reword", f"{len(left) - _MOST_NOTICES:,} more sentences need a look."))
    return notices


def _doubtful(candidate: Candidate, aim: Aim) -> Iterator[tuple[int, int, str]]:
    """A doubted sting is worth a look, and so is a faint sign of one where the writer stung before."""
    source = candidate.current
    for sentence in source.message.sentences if aim.wants_courtesy else ():
        is_faint = candidate.original.stings and source.reading_of(sentence).trait("sting") > _FAINT_ABOVE
        is_kept = not source.kept.isdisjoint(sentence.indices)
        is_doubted = is_faint or (source.may_sting(sentence) and not is_kept)
        if is_doubted and not (source.stings_in(sentence) or source.is_boundary(sentence)):
            yield sentence.start, sentence.end, "May still sting."


def _left(source: Source, aim: Aim) -> Iterator[tuple[int, int, str]]:
    for sentence in source.message.sentences:
        if stings := source.stings_in(sentence):
            yield stings[0].start, stings[-1].end, stings[0].reason
    for sentence, need in needy_sentences(source, aim):
        reading = source.reading_of(sentence)
        if not source.stings_in(sentence) and reading.trait(need.trouble) > _SURELY_LEFT:
            spans = need.spans(source, sentence)
            yield spans[0][0], spans[-1][1], need.fault(reading)
