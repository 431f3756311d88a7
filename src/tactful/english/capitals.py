"""Words whose capitals may mark a name, an acronym or a shout."""

from tactful.english.times import MONTHS
from tactful.english.words import word_set

ACRONYMS = word_set(
    "ai api asap atm ceo cfo cpu cv eod eta eu faq fyi gps hr id ip ok pc pdf pin po pr qa ram sim sms sql "
    "tv uk url usa usb vat vip vpn"
)
ALSO_NAMES = word_set("will mark bill pat sue rob grant dawn may frank drew chase jack")
BEFORE_A_NAME = word_set("ask tell call email thank invite remind meet with from and cc")
BEFORE_AN_ACRONYM = word_set("the our your an")
SHOUTED_ALONE = MONTHS | word_set(
    "now not never no immediately today still again must don't why what wrong nothing ever very really "
    "please you your my need want always any already unacceptable this twice three useless ridiculous"
)
# In capitals these are as often acronyms, keywords or states.
ALSO_ACRONYMS = word_set(
    "i a it us am or in on who so to as at all and get post put set from select delete update"
)
DELIGHT = word_set(
    "thanks thank thx congratulations congrats great awesome amazing love happy yay wow welcome"
)
BEFORE_A_KEYWORD = word_set("reply text type enter select choose click press tap answer")
# After "reply" or "type", these begin a shout and not something to type.
NO_KEYWORD = word_set("me us it now the this that your my right to back asap today immediately already")
# Names that people use as verbs.
BRAND_VERBS = word_set(
    "venmo zelle paypal google slack zoom skype facetime whatsapp uber fedex photoshop xerox"
)
AFTER_A_KEYWORD = ("to", "for", "if", ".", "")
ALSO_PRONOUNS = word_set("us it who")
ALSO_MONTHS = word_set("may march")
