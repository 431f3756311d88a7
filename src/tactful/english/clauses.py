"""The marks and small words that open, join and end clauses."""

from tactful.english.words import (
    AUXILIARIES,
    OPENERS,
    PLEASES,
    QUESTION_WORDS,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
    word_set,
)

HARD_BREAKS = word_set("; : - -- ... … ? . otherwise")
STARTS_A_STATEMENT = (
    SUBJECT_PRONOUNS
    | AUXILIARIES
    | QUESTION_WORDS - {"which"}
    | word_set("that let thanks thank please never dont im its appreciate hope")
)
JOINTS = word_set(", and or but then")
# In unpunctuated chat these start a new clause, unless a word before them makes it a dependent one.
RUN_ON_OPENERS = word_set("im its thats it's that's")
CLOSING_PARTICLES = word_set("down up off back now again")
SEPARATORS = word_set(", ; : - -- ... …")
NEEDS_MORE = AUXILIARIES | PLEASES | SUBORDINATORS | {"you", "and", "but", "that"}
BEFORE_A_CLAUSE = OPENERS | SUBORDINATORS | {"", ",", ";", "-", "that", "think", "hope", "know", "afraid"}
STARTS_CLAUSE = SUBJECT_PRONOUNS | PLEASES | {"thanks", "thank"}
STARTS_SENTENCE = SUBJECT_PRONOUNS | QUESTION_WORDS | PLEASES | {"can", "could", "thank", "that"}
AFTER_AN_OBJECT = word_set("for to from with at on in of as now today tomorrow tonight immediately ,")
CLAUSE_BREAKS = word_set(", ; : - -- ( ... …")
BEFORE_AN_ORDER = OPENERS | word_set("just always simply")
AFTER_ITS_AS_A_VERB = word_set("been a the too not")
BEFORE_QUOTED_THANKS = word_set("say for")
CONTINUING_WORDS = word_set("so which")
SO_BUT = word_set("so but")
BEFORE_A_FURTHER_VERB = word_set("and or then")
BEFORE_AN_ASIDE = word_set("( and but so well oh")
AFTER_A_STRANDED_VERB = word_set("too and but if")
CONDITIONS = word_set("if when")
PURPOSES = word_set("for to")
STANDING_ORDER_WORDS = word_set("always otherwise")
AFTER_A_FIRST_VERB = word_set("and or , before ever")
AFTER_A_LABEL = word_set("of : ,")
AFTER_A_STATUS = word_set("not failed")
FRESH_STARTS = word_set("; - so but")
WITHIN_A_NAME = word_set("of the and")
AFTER_A_TOPIC = word_set("of for between")
BEFORE_AN_AIM = word_set("for to in")
