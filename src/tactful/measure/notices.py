"""Warnings about a message: what a score cannot be trusted for, and what edits cannot mend."""

from dataclasses import dataclass

from tactful.english.words import FUNCTION_WORDS, word_set
from tactful.text.message import Message

# Frequent words of the other large languages in Latin script, none of them English.
_FOREIGN = word_set(
    "el la los las un una que por para con del es está estoy favor gracias hola pero muy mi tu su y de se lo "
    "le les une des du est je vous nous pas merci bonjour moi avec dans pour sur ce qui et ne au votre "
    "der das und ist nicht ich sie bitte danke ein eine mit mir zu bis wir auf für den dem mein haben "
    "il di che non per sono grazie ciao della gli não você obrigado uma com meu até em os "
    "het een niet ik je van voor jij och att är jag inte nie się jest proszę bir ve bu için lütfen "
    "yang dan tidak saya tolong ini hai nahi kya mujhe aap karo die avant mij"
)


_ALSO_ENGLISH = word_set("los las con del para pour das den com per van att die est hai aap ini")


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning. `start` and `end` give the words that it is about, where it has any."""

    code: str
    message: str
    start: int | None = None
    end: int | None = None


def notices_about(message: Message) -> list[Notice]:
    if not any(token.is_word for token in message.tokens):
        return [Notice("no-text", "The message has no words of the writer's own to judge.")]
    if not is_english(message):
        return [
            Notice("not-english", "The message does not look like English, the only language Tactful knows.")
        ]
    return []


def is_english(message: Message) -> bool:
    words = [token for token in message.tokens if token.is_word]
    letters = "".join(token.norm for token in words)
    if 2 * sum(letter > "\u024f" for letter in letters) > len(letters):
        return False
    # A capital inside the text suggests a name, and names come from anywhere.
    plain = [token.norm for n, token in enumerate(words) if n == 0 or token.text.islower()]
    plain = [part for word in plain for part in word.split("-")]
    # One short word may be a unit or a brand, and one accent a loan word.
    foreign = sum((word in _FOREIGN or not word.isascii()) * _weight(word) for word in plain)
    english = sum(token.norm in FUNCTION_WORDS and len(token.norm) > 1 for token in words)
    return foreign <= english or foreign < 1 or 6 * foreign < len(words)


def _weight(word: str) -> float:
    return 1.0 if word in _FOREIGN and len(word) > 2 and word not in _ALSO_ENGLISH else 0.5
