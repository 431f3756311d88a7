"""Words that stand around a person's name or a postal address."""

from tactful.english.words import word_set

TITLES = word_set("mr mrs ms miss mx dr prof sir madam mr. mrs. ms. mx. dr. prof.")
BEFORE_A_PERSON = TITLES | word_set(
    "hi hello hey dear morning afternoon evening thanks sorry regards cheers sincerely name named attn "
    "colleague agent advisor adviser driver courier neighbour neighbor husband wife son daughter partner"
)
STREETS = word_set(
    "street st st. road rd rd. avenue ave ave. lane ln ln. drive dr dr. close court ct way place pl square "
    "terrace crescent boulevard blvd blvd. gardens grove mews row parkway highway hill walk circle trail"
)
BEFORE_AN_ADDRESS = word_set("address apartment apt apt. flat suite postcode zip")
BEFORE_A_PRODUCT = word_set("a an the this these those our your my new")
AFTER_A_FAMILY = word_set("family household residence wedding party estate account booking reservation")
