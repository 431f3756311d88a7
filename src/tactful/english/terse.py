"""The words that a terse typist leaves out, and the neighbours that make each one stay."""

from tactful.english.words import FUNCTION_WORDS, QUESTION_WORDS, word_set

TYPIST = word_set("i i'm i've i'll i'd im ive we we're we've we'll we'd me us my our myself")
BOT = word_set("you u you're you've you'll your ur")
HELPERS = word_set(
    "am is are was were be been being do does did has have had will would it's that's there's its"
)
POINTERS = word_set("a an the some any this that these those it there")
SMALL_PREPOSITIONS = word_set("of in on at to for with about into")
FILLERS = word_set(
    "really very so quite just actually basically simply currently exactly also then well kindly"
)
# Verbs that say little beside the word that follows them.
LIGHT_VERBS = word_set(
    "want wants wanted wanna need needs needed try trying tried plan planning looking get gets getting got "
    "make made making find give going able"
)
PRAISE = word_set("good nice decent great")
SMALL_WORDS = FUNCTION_WORDS | TYPIST | BOT | HELPERS | POINTERS | FILLERS | LIGHT_VERBS
COUNTS = word_set("you u all both many several few multiple these those other more")
SPARE_WORDS = QUESTION_WORDS | HELPERS | LIGHT_VERBS | POINTERS | {"your", "still", "again"}
ASKING_WORDS = word_set("want need like can could how what where when why is are do does")
IDIOM_NOUNS = word_set("time hold sale stock top purpose case touch")  # "On time" is not "time".
BARE_NEGATIONS = word_set("isn't aren't wasn't weren't hasn't haven't hadn't")
DEGREES = word_set("done far one much many long")
KEEPS_THE_PRONOUN_AFTER = word_set("let not than from by thank")
KEEPS_THE_PRONOUN_BEFORE = word_set("and guys")
TYPIST_AS_OBJECT = word_set("me us myself")
AFTER_A_PERFECT_HAVE = word_set("not been i you")
AMOUNTS = word_set("little bit")
KEEPS_THE_POINTER = word_set("from by like than")
KEEPS_TO = word_set("how have has had used supposed")
OUT_UP = word_set("out up")
ON_IN = word_set("on in")
TO_INTO = word_set("to into")
KEEPS_ABOUT = word_set("what how me know ask more question")
BEFORE_A_PLAIN_GOAL = word_set("my our the a an")
AFTER_A_LIGHT_VERB = word_set("me my to")
KEEPS_THE_LIGHT_VERB = word_set("rid sure")
BEFORE_A_WISH = word_set("i we just really")
