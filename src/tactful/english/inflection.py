"""The few verb forms that rephrasing needs. Each gives None where it is not sure."""

import re
from functools import cache

from tactful.english.words import VERBS, word_set

_IRREGULAR_PAST = dict(
    pair.split(":")
    for pair in (
        "become:became begin:began break:broke bring:brought build:built buy:bought catch:caught "
        "choose:chose come:came cost:cost cut:cut deal:dealt do:did draw:drew drink:drank drive:drove "
        "eat:ate fall:fell feed:fed feel:felt find:found fly:flew forget:forgot freeze:froze get:got "
        "give:gave go:went grow:grew hang:hung have:had hear:heard hide:hid hit:hit hold:held "
        "keep:kept know:knew lay:laid lead:led leave:left lend:lent let:let lose:lost make:made "
        "mean:meant meet:met pay:paid put:put quit:quit read:read rebuild:rebuilt redo:redid "
        "rerun:reran resend:resent reset:reset rewrite:rewrote ring:rang run:ran say:said see:saw "
        "sell:sold send:sent set:set shut:shut sit:sat speak:spoke speed:sped spend:spent split:split "
        "stand:stood stick:stuck take:took teach:taught tell:told think:thought throw:threw "
        "undo:undid wake:woke wear:wore win:won withdraw:withdrew write:wrote"
    ).split()
)
_IRREGULAR_PARTICIPLES = {"done": "do", "seen": "see", "spoken": "speak", "written": "write"}
_REGULAR = VERBS | word_set(
    "assume believe crash die disappear fail happen intend like miss need occur promise receive want"
)
_STRESSED_LAST = word_set("commit submit resubmit omit transfer refer occur debug unplug format")


def past(verb: str) -> str | None:
    if verb in _IRREGULAR_PAST:
        return _IRREGULAR_PAST[verb]
    if verb not in _REGULAR or verb in ("be", "login"):
        return None
    if verb in _STRESSED_LAST or verb == "cancel" or re.fullmatch(r"[^aeiou]+[aeiou][^aeiouwxy]", verb):
        return f"{verb}{verb[-1]}ed"
    return re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"


def base_of_participle(participle: str) -> str | None:
    return _IRREGULAR_PARTICIPLES.get(participle) or _bases().get(participle)


@cache
def _bases() -> dict[str | None, str]:
    return {past(verb): verb for verb in sorted(VERBS)}


def third_person(verb: str) -> str | None:
    if verb == "have":
        return "has"
    if not verb.isalpha() or verb.endswith(("ed", "ing")) or re.search("[^su]s$", verb):
        return verb + "s" if verb in _REGULAR else None
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")


def base_of_gerund(gerund: str) -> str | None:
    stem = gerund.removesuffix("ing")
    return next((verb for verb in (stem, stem + "e", stem[:-1]) if verb in VERBS and stem != gerund), None)


@cache
def past_forms() -> dict[str, str]:
    """Each past form that is no verb of its own, with its verb."""
    return {form: verb for verb in sorted(VERBS) if (form := past(verb)) and form not in VERBS}


def stem(norm: str) -> str:
    """What the forms of one word have in common. It need not be a word itself."""
    if norm in ("no", "whether"):
        return "not" if norm == "no" else "if"
    base = past_forms().get(norm, norm)
    base = re.sub(r"(?<=\w\w)(?:ies|ied)$", "y", base)
    base = re.sub(r"(?<=\w\w)(?:ing|(?<!e)ed)$|(?<=\w\w[^s])s$", "", base)
    # "Note" must not become "not".
    return norm if base in ("note", "not") else re.sub(r"(?<=\w{3})e$|(?<=(\w))\1$", "", base)
