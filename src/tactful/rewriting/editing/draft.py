"""Turns changes to tokens into edits, repairing the punctuation, case, articles and spacing around them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from tactful.english import words
from tactful.english.capitals import BRAND_VERBS
from tactful.english.clauses import NEEDS_MORE, SEPARATORS
from tactful.english.spelling import VOWEL_SOUND
from tactful.english.verbs import REPORTING_VERBS
from tactful.english.words import AND_BUT
from tactful.rewriting.editing.source import Change, Source
from tactful.text.edits import Edit, compose_edits
from tactful.text.sentences import Sentence


@dataclass
class _Piece:
    """A stretch of the sentence as it will read."""

    first: int
    stop: int
    text: str
    reason: str = ""
    after: bool = False
    is_original: bool = False


def draft(source: Source, changes: Iterable[Change]) -> tuple[Edit, ...]:
    by_sentence = defaultdict(list)
    for change in changes:
        by_sentence[source.sentence_of(change.first - change.after)].append(change)
    edits: list[Edit] = []
    for sentence in sorted(by_sentence, key=lambda sentence: sentence.first):
        for edit in _edit_sentence(source, sentence, by_sentence[sentence]):
            # Two neighbouring cuts may both claim the space between them.
            start = max(edit.start, edits[-1].end) if edits else edit.start
            edits.append(replace(edit, start=start, end=max(start, edit.end)))
    text = source.message.text
    return tuple(_trimmed(text, edit) for edit in compose_edits(text, (), edits))


def _edit_sentence(source: Source, sentence: Sentence, changes: list[Change]) -> Iterator[Edit]:
    pieces = _pieces(source, sentence, changes)
    _cut_stray_punctuation(source, pieces)
    spoken = [piece for piece in pieces if piece.text]
    if not spoken:
        yield cut_sentence(source, sentence, changes[0].reason)
        return
    for clause in _capitalised_parts(source, pieces):
        _repair_case(source, clause, changes[0].reason)
    _repair_articles(spoken)
    for is_cut, group in groupby(pieces, key=lambda piece: not piece.text):
        run = list(group)
        if is_cut:
            yield _cut(source, sentence, run)
        else:
            yield from (_write(source, piece) for piece in run if piece.reason)


def _pieces(source: Source, sentence: Sentence, changes: list[Change]) -> list[_Piece]:
    inserted: dict[int, list[_Piece]] = defaultdict(list)
    replaced: dict[int, _Piece] = {}
    cut: dict[int, str] = {}
    for change in changes:
        piece = _Piece(change.first, change.stop, _in_style(source, change), change.reason, change.after)
        if change.first == change.stop:
            inserted[change.first].append(piece)
        elif change.text:
            replaced.setdefault(change.first, piece)
        else:
            cut.update(dict.fromkeys(range(change.first, change.stop), change.reason))
    pieces: list[_Piece] = []
    index = sentence.first
    while index < sentence.stop:
        pieces += sorted(inserted[index], key=lambda piece: not piece.after)
        if index in cut:
            pieces.append(_Piece(index, index + 1, "", cut[index]))
        else:
            pieces.append(
                replaced.get(index) or _Piece(index, index + 1, source.tokens[index].text, is_original=True)
            )
        index = pieces[-1].stop
    # A request and a thanks may each bring a final mark. One is enough, before the thanks.
    closing = inserted[sentence.stop]
    marks = {piece.text: piece for piece in closing if piece.text in ("?", ".")}
    mark = (
        []
        if any(piece.text == "?" and piece.after for piece in pieces)
        else [marks[max(marks)]]
        if marks
        else []
    )
    rest = [piece for piece in closing if piece.text not in marks]
    within = [piece for piece in rest if piece.text[-1] not in ".!"]
    return pieces + within + mark + [piece for piece in rest if piece not in within]


def _in_style(source: Source, change: Change) -> str:
    text = change.text.lower() if source.is_lower_case and not change.exact else change.text
    if source.spaces_punctuation:
        text = re.sub(r"(?<=\w)([,.!?])", r" \1", text)
    elif "’" in source.message.text[:2000]:
        text = text.replace("'", "’")
    return text


def _cut_stray_punctuation(source: Source, pieces: list[_Piece]) -> None:
    """A cut takes with it the commas and the "but" that it leaves hanging."""
    spoken: list[_Piece] = []
    reason = ""
    parted = False
    for piece in pieces:
        if not piece.text:
            reason = piece.reason
            continue
        if reason:
            word, before = piece.text.lower(), spoken[-1].text.lower() if spoken else ""
            opens = before in ("(", "[") or _only_addresses(source, spoken)
            is_terminal = word[0] in ".!?" and word not in SEPARATORS
            is_emoji = piece.is_original and source.tokens[piece.first].kind == "emoji"
            if (before, word) == ("(", ")"):
                _drop(spoken.pop(), reason)
                _drop(piece, reason)
            elif opens and (
                word in SEPARATORS
                or _is_connective(source, piece)
                or (not spoken and (is_terminal or is_emoji or word == ")"))
            ):
                _drop(piece, reason)
            elif word in SEPARATORS and (before in SEPARATORS or before in words.OPENERS):
                _drop(piece, reason)
                parted = True
            elif before == "and" and word == "but":
                _drop(spoken.pop(), reason)
            elif before in AND_BUT and is_terminal:
                _drop(spoken.pop(), reason)
                if spoken and spoken[-1].text in SEPARATORS:
                    _drop(spoken.pop(), reason)
            elif before in SEPARATORS and (
                is_terminal or word == ")" or (parted and _runs_on(source, spoken, piece))
            ):
                _drop(spoken.pop(), reason)
            if not piece.text:
                continue
        spoken.append(piece)
        reason, parted = "", False
    while reason and spoken and spoken[-1].text in SEPARATORS | AND_BUT:
        _drop(spoken.pop(), reason)


def _is_connective(source: Source, piece: _Piece) -> bool:
    """A word that only joined the sentence to what was cut. In "so many" it does more."""
    word = piece.text.lower() if piece.is_original else ""
    return word in AND_BUT or (word == "so" and source.tag(piece.stop) not in ("adjective", "adverb"))


def _only_addresses(source: Source, spoken: list[_Piece]) -> bool:
    """Whether nothing has been said yet, but for a mention, or a name and its comma."""
    if all(piece.first == piece.stop for piece in spoken) or (
        len(spoken) == 1 and source.tokens[spoken[0].first].kind == "mention"
    ):
        return True
    return (
        1 < len(spoken) <= 4
        and spoken[-1].text == ","
        and all(piece.text[0].isupper() and source.tag(piece.first) != "base" for piece in spoken[:-1])
    )


def _runs_on(source: Source, spoken: list[_Piece], following: _Piece) -> bool:
    """Whether the words on either side of a cut aside belong to one clause, so that both commas go."""
    before = spoken[-2].text.lower() if len(spoken) > 1 else ""
    word = following.text.lower()
    if before in NEEDS_MORE:
        return not (before == "you" and word in words.SUBJECT_PRONOUNS)
    if word == "that" and before in REPORTING_VERBS:
        return True
    is_verb = source.tag(following.first) in ("finite", "modal")
    return is_verb and "?" not in source.tokens[source.sentence_of(following.first).stop - 1].text


def _drop(piece: _Piece, reason: str) -> None:
    piece.text, piece.reason = "", reason


def _capitalised_parts(source: Source, pieces: list[_Piece]) -> Iterator[list[_Piece]]:
    """A sentence, cut where its writer started afresh with a capital, as after "P.S." or "Note:"."""
    tokens, start = source.tokens, 0
    for number, piece in enumerate(pieces[:-1], 1):
        is_label_end = (
            piece.is_original and piece.text and (piece.text in SEPARATORS or piece.text[-1] in ".(")
        )
        if (
            is_label_end
            and piece.stop < len(tokens)
            and tokens[piece.stop].text[0].isupper()
            and _loses_capital(source, piece.stop)
        ):
            yield pieces[start:number]
            start = number
    yield pieces[start:]


def _repair_case(source: Source, pieces: list[_Piece], reason: str) -> None:
    tokens = source.tokens
    lettered = [
        piece for piece in pieces if piece.text and (piece.text[0].isalnum() or _is_content(source, piece))
    ]
    originals = [n for piece in pieces for n in range(piece.first, piece.stop)]
    old = next((n for n in originals if tokens[n].is_word or _is_content(source, _Piece(n, n + 1, ""))), None)
    if old is None or not lettered:
        return
    head = lettered[0]
    was_capital = tokens[old].text[0].isupper() or not (tokens[old].is_word or source.is_lower_case)
    if head.first != old or not head.is_original:
        editable = not head.is_original or (tokens[head.first].is_word and head.first not in source.kept)
        if was_capital and editable and head.text[0].islower() and head.text.split()[0].islower():
            head.text, head.reason = (
                head.text[0].upper() + head.text[1:],
                head.reason or _reason_near(pieces, reason),
            )
    for before, piece in pairwise(lettered):
        starts_again = before.text.rstrip(" ").endswith((".", "!", "\n"))
        if piece.is_original and piece.first == old and not starts_again and _loses_capital(source, old):
            piece.text, piece.reason = piece.text.lower(), before.reason or reason
        elif (
            not piece.is_original
            and before is head
            and starts_again
            and was_capital
            and not before.is_original
        ):
            piece.text = piece.text[0].upper() + piece.text[1:]


def _is_content(source: Source, piece: _Piece) -> bool:
    return piece.first < piece.stop and source.tokens[piece.first].kind not in (
        "punctuation",
        "emoji",
        "mention",
    )


def _reason_near(pieces: list[_Piece], fallback: str) -> str:
    return next((piece.reason for piece in pieces if piece.reason), fallback)


def _loses_capital(source: Source, index: int) -> bool:
    token = source.tokens[index]
    if (
        not token.is_word
        or index in source.kept
        or token.norm.partition("'")[0] == "i"
        or token.text[1:] != token.text[1:].lower()
        or _is_brand(source, index)
    ):
        return False
    return not source.is_name(index) or (token.norm in words.VERBS and source.directs(index) > 0.7)


def _is_brand(source: Source, index: int) -> bool:
    """As in "Venmo me", where a name serves as the verb. "Zoom in" has no object."""
    following = source.message.norm(index + 1, source.sentence_of(index))
    has_object = following in words.OBJECT_PRONOUNS | words.DETERMINERS or source.tag(index + 1) == "name"
    return has_object and source.tokens[index].norm in BRAND_VERBS


def _repair_articles(spoken: list[_Piece]) -> None:
    for article, piece in pairwise(spoken):
        changed = piece.reason or piece.first != article.stop
        if (
            changed
            and article.is_original
            and article.text[0].lower() + article.text[1:] in words.INDEFINITE_ARTICLES
            and piece.text[0].isalnum()
        ):
            fitting = article.text[0] + ("n" if VOWEL_SOUND.match(piece.text) else "")
            if fitting != article.text:
                article.text, article.reason = fitting, piece.reason or "Fits the article to the next word"


def _write(source: Source, piece: _Piece) -> Edit:
    tokens, text = source.tokens, piece.text
    if piece.first < piece.stop:
        return Edit(tokens[piece.first].start, tokens[piece.stop - 1].end, text, piece.reason)
    if piece.after:
        glued = text[0] in "\r\n" or (text[0] in ",.?!" and not source.spaces_punctuation)
        return Edit(
            tokens[piece.first - 1].end,
            tokens[piece.first - 1].end,
            text if glued else f" {text}",
            piece.reason,
        )
    start = tokens[piece.first].start
    return Edit(start, start, text if text.endswith("\n") else f"{text} ", piece.reason)


def _cut(source: Source, sentence: Sentence, run: list[_Piece]) -> Edit:
    """Cut the tokens and one of the two spaces beside them."""
    first, stop, tokens = run[0].first, run[-1].stop, source.tokens
    start, end = tokens[first].start, tokens[stop - 1].end
    before, after = source.gap(first), source.gap(stop)
    opens = first == sentence.first or tokens[first - 1].text in ("(", "[")
    ends_clause = stop == sentence.stop or (tokens[stop].is_punctuation and not after)
    if (
        not opens
        and not before.strip(" \t\u00a0")
        and (ends_clause or not before or after.strip(" \t\u00a0"))
    ):
        start -= len(before)
    elif stop < sentence.stop:
        end += len(after) - len(after.lstrip(" \t\u00a0"))
    kept_gaps = "".join(gap for n in range(first + 1, stop) if (gap := source.gap(n)).strip(" \t\u00a0"))
    return Edit(start, end, kept_gaps, run[0].reason)


def cut_sentence(source: Source, sentence: Sentence, reason: str) -> Edit:
    before, after = source.gap(sentence.first), source.gap(sentence.stop)
    start, end = sentence.start, sentence.end
    if (
        sentence.stop < len(source.tokens)
        and after.isspace()
        and ("\n" not in after or source.has_own_line(sentence))
    ):
        end += len(after)
    elif before.isspace():
        start -= len(before)
    return Edit(start, end, "", reason)


def _trimmed(text: str, edit: Edit) -> Edit:
    """Two cuts in a row can leave the space before them at the end of a line."""
    if edit.replacement or text[edit.end : edit.end + 1] not in ("", "\r", "\n"):
        return edit
    start = edit.start
    while start and text[start - 1] == " " and edit.start - start < 2:
        start -= 1
    return replace(edit, start=start)
