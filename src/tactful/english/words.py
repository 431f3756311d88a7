"""Closed classes of English words that the rules share."""

from tactful.english import TABLES


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


VERBS = word_set((TABLES / "verbs.txt").read_text(encoding="utf-8"))
DETERMINERS = word_set(
    "a an the this that these those my your our his her its their some any all both each every"
)
OBJECT_PRONOUNS = word_set("me us him her them it yourself everything everyone something anything")
SUBJECT_PRONOUNS = word_set("i you u we he she it they there")
MODALS = word_set(
    "can could will would shall should may might must can't cannot couldn't won't wouldn't shouldn't"
)
BE = word_set("am is are was were isn't aren't wasn't weren't")
AUXILIARIES = MODALS | BE | word_set("do does did don't doesn't didn't has have had hasn't haven't hadn't")
QUESTION_WORDS = word_set("why what where when who which how whose")
SUBORDINATORS = word_set(
    "if when whenever once after before until unless while since because although though as"
)
PREPOSITIONS = word_set(
    "of in on at to for from with by about into over under up down out off back through around without "
    "per via"
)
PLEASES = word_set("please pls plz plse kindly")
# Words that can open a clause without being part of it.
OPENERS = word_set(
    "so and but then now also ok okay well anyway first next finally plus oh hey hi hello btw otherwise"
)
NEGATIONS = word_set(
    "not no never none nobody nothing nowhere neither nor without cannot dont cant wont didnt doesnt isnt "
    "havent wasnt nope nah idk dunno nvm w/o"
)
INDEFINITE_ARTICLES = word_set("a an")
ARTICLES = word_set("a an the")
DEMONSTRATIVES = word_set("this that these those")
AND_BUT = word_set("and but")
AND_OR = word_set("and or")
AND_OR_BUT = word_set("and or but")
IF_WHETHER = word_set("if whether")
FUNCTION_WORDS = (
    DETERMINERS | OBJECT_PRONOUNS | SUBJECT_PRONOUNS | AUXILIARIES | QUESTION_WORDS | SUBORDINATORS
    | PREPOSITIONS | PLEASES | OPENERS | NEGATIONS
    | word_set("or than just here very too only even still again yet already yes maybe perhaps")
    | word_set("been being such more most many much other")
    | word_set("i'm i've i'll i'd it's that's you're we're what's thanks thank sorry")
)  # fmt: skip


def is_negation(norm: str) -> bool:
    return norm in NEGATIONS or norm.endswith("n't")
