"""Verbs, by what they mean or by the grammar that they take."""

from tactful.english.words import FUNCTION_WORDS, word_set

CONSEQUENCE_VERBS = word_set("lose risk face forfeit miss")
DO = word_set("do does did")
CONDUCT = word_set("quiet careful patient specific ready civil brief")
OUTCOMES = word_set(
    "successful unsuccessful complete completed confirmed failed cancelled canceled received sent pending "
    "accepted approved declined denied saved updated placed submitted required"
)
ADVERBS_OF_ORDERS = word_set("just also always simply quickly immediately now first then at least")
LEADING_ADVERBS = word_set("just also always simply")
STATE_VERBS = word_set(
    "know understand realize realise see admit remember like love want feel agree believe imagine think"
)
TAKES_A_CLAUSE = word_set(
    "ensure check confirm verify note remember assume suppose say tell let make see show explain remind"
)
OFTEN_ABILITY = word_set("use adjust pay access avoid afford buy install switch reach hear speak do make")
SAME_IN_THE_PAST = word_set("put set cut shut split")
KINDLY_DENIED = word_set("consider mind blame doubt hate mean intend")
TELLING_VERBS = word_set(
    "tell give send confirm provide specify clarify describe repeat rephrase share verify let"
)
TRADE_VERBS = word_set(
    "have offer sell provide accept support deliver ship charge take allow please tell explain let help"
)
TAKES_A_NEW_THING = word_set(
    "need want like book buy get make create schedule request open set find order send"
)
TYPED_WITHOUT_I = word_set(
    "need want wanted wanna forgot lost cannot can't cant didn't haven't ordered paid bought"
)
OFTEN_PASSIVE = word_set(
    "declined denied rejected blocked locked stolen lost damaged delayed cancelled canceled received "
    "delivered shipped charged refunded deducted debited credited accepted processed applied"
)
# After these, "on" and "in" are part of the verb: "turn the light on", "log in".
PHRASAL_VERBS = word_set(
    "turn turned turning turns switch switched log logged logging sign signed signing check checked checking "
    "opt opted plug plugged carry clock hold keep came come comes go going stay left leave fill hand"
)
WISH_VERBS = word_set("want wants wanted wanna need needs needed")
COMMON_PAST_FORMS = word_set("sent said told made took gave got went came left paid wrote found")
NOT_A_VERB = FUNCTION_WORDS | word_set(
    "like love need want got saw made took sent did left lost found bought paid gave went not once half "
    "given despite during between against among within across behind beyond upon inside outside except plus "
    "today tomorrow yesterday sometimes often however therefore thus hence either whether whatever sure glad "
    "wow yeah yep nope um uh hmm ah dear sir good great nice cool fine well regarding including following"
)
REPORTING_VERBS = word_set("say ask know mention confirm")
PERFECT_FORMS = word_set("been got had gotten better")
CEASING = word_set("stop quit cease")
HAVE = word_set("has have had")
BE_HAVE = word_set("be have")
DO_HAVE = word_set("do have")
ORDERING_AUXILIARIES = word_set("do have don't")
NEGATIVE_ORDERS = word_set("don't dont never")
AFTER_DO_NOT = word_set("ever just even")
LOOKS_PAST = word_set("embed shred")
NO_HOW_TO = word_set("have need know")
ADVISING = word_set("should must")
WILL_OR_NOT = word_set("won't will")
WILL_WOULD = word_set("will would")
WANTING = word_set("need want wanna")
LINKING_ORDERS = word_set("get stay be")
ORDERS_ALONE = word_set("stop wait leave go hurry explain reply respond listen")
TYPED_WITHOUT_I_AM = word_set("looking trying unable waiting interested")
TYPED_AFTER_NOT = word_set("able sure getting happy satisfied")
BEFORE_A_STATE = word_set("still not yet")
STATES_OF_THINGS = word_set("available late missing pending stuck broken wrong possible")
TAKES_NO_ARTICLE = word_set("go be have play speak call text say take keep")
STATES_AS_ACTIONS = frozenset({("see", "if"), ("see", "whether"), ("remember", "to")})
