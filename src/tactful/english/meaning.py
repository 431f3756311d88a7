"""Small words that carry meaning, and those that a rewording may add or drop freely."""

from tactful.english.nouns import READER, SPEAKER
from tactful.english.times import CALENDAR
from tactful.english.words import PLEASES, word_set

BINDING = word_set("not never without from before after until unless by only except than")
FIRM = CALENDAR | word_set(
    "today tonight tomorrow now immediately asap urgent urgently before by until within deadline must "
    "not never"
)
LOOSE = word_set(
    "possible chance moment minute convenience convenient maybe perhaps possibly rush hurry whenever"
)
# Fuller wording for a terse message needs a verb or two that add nothing.
LIGHT_WORDS = word_set(
    "help find get got make take know look looking need want like information details regarding"
)
DOUBTS = word_set("may might")
# Unlike "before", "only" or "off", these can come and go with the shape of a sentence.
GRAMMAR = (
    SPEAKER | READER | PLEASES
    | word_set("a an the this that these those it its there some any")
    | word_set("of to for in on at with about as and but so")
    | word_set("am is are was were be been being do does did have has had can could would may might")
    | word_set("also just very really then well oh")
)  # fmt: skip
NUMBER_WORDS = word_set(
    "zero two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty "
    "hundred thousand half twice"
)
