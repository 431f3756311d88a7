"""Nouns and pronouns, by what they stand for."""

from tactful.english.words import SUBJECT_PRONOUNS, word_set

TYPED_SUBJECTS = SUBJECT_PRONOUNS | {"im", "its", "ive"}
SPEAKER = word_set("i me my mine we us our ours")
READER = word_set("you your yours u ur")
PEOPLE = word_set("i we you your")
ADDRESSEE = word_set("you your you're yours yourself you've you'll you'd u ur")
WRITER = word_set("me my i i'm")
OWNED_NOUNS = word_set(
    "order card account password pin subscription booking reservation balance address phone package parcel "
    "payment refund transfer appointment ticket flight luggage bill plan profile username email wallet"
)
MASS_NOUNS = word_set(
    "help money cash information info support assistance advice access music water food time news weather "
    "service delivery shipping insurance coffee tea milk work home credit data luggage gas oil traffic "
    "customer today tomorrow tonight everything something anything nothing"
)
# Asked for with "could you tell me", where other things are asked about.
FACT_NOUNS = word_set(
    "status price prices cost costs rate rates fee fees charges limit limits balance hours time number "
    "policy details options address location date period range difference"
)
NO_TOPIC = word_set(
    "yes yeah no ok okay thanks bye goodbye hello hi nothing none something everything anything man dude bro "
    "sir today tomorrow tonight yesterday morning night evening afternoon sorry lol luck job idea point "
    "question fun"
)
NAMES_A_FACT = word_set("return exchange current total minimum maximum available contact price cost rate")
ME_US = word_set("me us")
I_WE = word_set("i we")
YOU = word_set("you u")
YOU_YOUR = word_set("you your")
YOUR = word_set("your ur")
MY_OUR = word_set("my our")
I_YOU_WE = word_set("i you we")
PERSONAL_OBJECTS = word_set("me us you")
PERSONAL_POSSESSIVES = word_set("my our your ur")
AFTER_AN_INVERTED_VERB = word_set("you we they i")
AFTER_YOU = word_set("guys all people two both")
ALSO_NO_SUBJECT = word_set("it there")
POINTING_SUBJECTS = word_set("that this it")
THINGS_JUST_NAMED = word_set("it them these those one ones")
OWN_EXPERIENCE = word_set("i i've")
HAD_AS_A_RESOURCE = word_set("time room")
BEFORE_A_THING_HAD = word_set("a an any")
PLURAL_TOPICS = word_set("funds details points")
BEFORE_A_KNOWN_THING = word_set("my your the")
BEFORE_AN_OWN_THING = word_set("my the our")
NOMINAL_TAGS = ("noun", "name", "acronym", "number")  # The encoder's tags for what can head a noun phrase.
