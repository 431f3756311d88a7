"""What the spelling of a word does and does not show."""

import re

from tactful.english.words import word_set

VOWEL_SOUND = re.compile(
    r"(?!uni|us[eu]|ut[ei]|eu|one|once)[aeiou]|hour|honest|honou?r|heir|8|1[18](?!\d)", re.I
)
ONLY_PLURAL = word_set(
    "news thanks savings funds goods glasses clothes means series species earnings customs contents arms "
    "minutes hours days weeks months years times details directions instructions terms rights works "
    "sales points miles pants shorts headphones jeans premises overseas lots lyrics others"
)
# Real words that lie one slip from a common one.
RARE_WORDS = word_set(
    "chanel payers vocation carton cartons stoop stoops booing defied revere cremation scrapping strangle "
    "licensee franchisee divorcee panned panning planing planed alight sowing manger mousse preset bellow "
    "conformation fiends plying ridding shavings statin statins paring caries grater droop pickling chilli "
    "depletion depleting deduced instilled spilt commends tittle biding swerving toppling shitting entre"
)
BRITISH = re.compile(r"[ae]ll(?:ed|ing|or|ous)$|[^l]lments?$|fulfil$|ss(?:ed|ing)$|aedia$")
SUFFIX = re.compile(r"(?:s|es|ed|ing|ly|er|ers|able|ness|less|ful|y|ish|al|ise|ize)$")
PREFIX = re.compile(r"^(?:un|re|pre|de|dis|mis|non|over|under|sub)")
