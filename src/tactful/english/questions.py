"""The words by which a question is known, and what it asks."""

from tactful.english.words import BE, MODALS, word_set

INSTEAD_OF_MIGHT = {"i": "could", "we": "could", "it": "would"}
ASKING_MODALS = word_set("can could will would")
INVERTING = MODALS | BE
CAN_COULD_WOULD = word_set("can could would")
PERMISSION_MODALS = word_set("can could may should")
AFTER_A_QUESTION_WORD = word_set("r much many long time")
ALWAYS_ASKING = word_set("are does")
WHO_WHAT = word_set("who what")
WHO_WHAT_WHICH = word_set("who what which")
OPENS_A_PHRASE = word_set("how what which whose")
ASKS_HOW_TO = word_set("how where what")
HOW_WHERE = word_set("how where")
HOW_WHERE_WHEN = word_set("how where when")
WHERE_WHAT = word_set("where what")
AFTER_AN_ASKING_VERB = word_set("i you there")
