"""Words for days, deadlines and spans of time."""

from tactful.english.words import word_set

# March and May are left out, being other words too.
MONTHS = word_set("january february april june july august september october november december")
CALENDAR = MONTHS | word_set("monday tuesday wednesday thursday friday saturday sunday")
NEAR_DAYS = word_set("today tonight tomorrow yesterday")
URGENT_WORDS = CALENDAR | word_set(
    "today tonight tomorrow now immediately asap urgent urgently soon before by until within deadline eod "
    "noon morning afternoon week must need"
)
PERIODS = word_set("day week month year morning afternoon evening weekend")
BEFORE_A_MONTH = word_set("in by")
