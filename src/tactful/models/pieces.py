"""What the encoder reads and what its heads mean. Training and the runtime share this."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from tactful.text.tokens import PROTECTED, Token

if TYPE_CHECKING:
    from tokenizers import Tokenizer

RUBRIC = ("fluency", "rubric_politeness", "diversity", "informativeness", "clarity", "emotion")
MEASURES = ("politeness", "formality", *RUBRIC)
TAGS = (
    "noun", "name", "acronym", "pronoun", "determiner", "adjective", "adverb", "preposition", "conjunction",
    "number", "to", "modal", "base", "finite", "gerund", "participle", "wh", "interjection", "other",
)  # fmt: skip
# What a verb does, and then what a sentence does, read at its first word. See docs/research/labelling.md.
ACTS = ("none", "request", "advice", "idiom", "question", "rhetorical", "bad news", "opinion")
# What a rewrite may have to mend. Each is told of a sentence, and of each word.
TROUBLES = ("sting", "error", "padding", "hedge", "informal", "stiff")
# What else a sentence may be. It is "spite" or "filler" if it has no point but to hurt or to pad.
TRAITS = (*TROUBLES, "spite", "filler", "boundary", "promise", "admission", "distress", "cheer")
STINGS = (
    "blame", "insult", "sarcasm", "condescension", "passive-aggression", "reproach", "harsh-verdict",
    "swearing", "threat", "dismissal", "curtness", "impatience",
)  # fmt: skip
POOLING = ("weight", "lift")  # A sentence's share in a message's politeness, and what it adds to the others.
SHAPES = ("other", "lower", "title", "upper", "mixed", "protected", "mention")
WINDOW = 200  # Word pieces in one pass.

_START, _END, _UNKNOWN, _MASK = 101, 102, 100, 103
_LONGEST_WORD = 32
_LONGEST_MARKS = 5
# The vocabulary has no emoji, so the common ones are read as words.
_EMOJI = {
    **dict.fromkeys("🙂😊😀😃😄😁☺😉🤗😍🥰❤👍🎉👏", ":)"),
    **dict.fromkeys("😂🤣", "lol"),
    **dict.fromkeys("🙁☹😞😢😭😔😕", ":("),
    **dict.fromkeys("😠😡🤬🙄😤👎", "ugh"),
    "🖕": "fuck",
    "🙏": "thanks",
}


class Word(NamedTuple):
    pieces: tuple[int, ...]
    shape: int


def to_words(tokens: Sequence[Token], tokenizer: "Tokenizer") -> list[Word]:
    return [
        Word((_MASK,), SHAPES.index(_shape(token)))
        if token.norm == PROTECTED
        else _word(_spelling(token), _shape(token), tokenizer)
        for token in tokens
    ]


def flatten(words: Sequence[Word]) -> tuple[list[int], list[int], list[int]]:
    """Piece ids, their shapes, and where each word starts. The last start is that of the end mark."""
    ids, shapes, starts = [_START], [0], []
    for word in words:
        starts.append(len(ids))
        ids += word.pieces
        shapes += [word.shape] * len(word.pieces)
    return [*ids, _END], [*shapes, 0], [*starts, len(ids)]


@lru_cache(maxsize=20_000)
def _word(spelling: str, shape: str, tokenizer: "Tokenizer") -> Word:
    pieces = tokenizer.encode([spelling], is_pretokenized=True, add_special_tokens=False).ids
    return Word(tuple(pieces) or (_UNKNOWN,), SHAPES.index(shape))


def _spelling(token: Token) -> str:
    if token.kind == "emoji":
        return _EMOJI.get(token.text[0], token.text[:_LONGEST_MARKS])
    spelling = token.norm[: _LONGEST_MARKS if token.is_punctuation else _LONGEST_WORD]
    return spelling.encode(errors="replace").decode()


def _shape(token: Token) -> str:
    text = token.text
    if token.norm == PROTECTED:
        return "mention" if token.kind == "mention" else "protected"
    if not token.is_word:
        return "other"
    if text.islower():
        return "lower"
    if text.isupper() and len(text) > 1:
        return "upper"
    return "title" if text[0].isupper() and text[1:] == text[1:].lower() else "mixed"
