"""Words of address, greeting, reply and padding."""

from tactful.english.words import OPENERS, word_set

SIGN_OFFS = word_set("xx xxx xo xoxo thx thanks ty tia ta cheers lol haha")
ADDRESSES = word_set("sir madam ma'am man dude mate people guys bro oh well just and so")
GROUP_ADDRESSES = word_set("team all everyone folks guys")
REPLY_OPENERS = OPENERS | word_set(
    "alright great yes yeah no nope sure thanks thank sorry agreed done fyi or actually again hmm um uh "
    "nit re"
)
SHORT_REPLIES = word_set("yes no okay ok sure hello hi sorry well oh")
TIP_WORDS = word_set("just simply")
AFTER_A_GREETING = word_set("can could would i i'm")
GREETINGS = word_set("hi hello")
BEFORE_AN_OPINION = word_set("no well")
HELP_WORDS = word_set("help assistance appreciate")
