"""Sites that a rule or the encoder finds in the wording."""

from itertools import pairwise

from tactful.english import words
from tactful.english.clauses import AFTER_A_FIRST_VERB
from tactful.english.courtesies import BEFORE_AN_OPINION
from tactful.english.inflection import base_of_participle
from tactful.english.nouns import I_WE, OWN_EXPERIENCE, PEOPLE, POINTING_SUBJECTS, YOU_YOUR
from tactful.english.patterns import OUTCRY, RELIEF
from tactful.english.verbs import ADVISING, KINDLY_DENIED, WILL_OR_NOT
from tactful.english.words import AND_BUT
from tactful.rewriting.editing.source import Change, Source
from tactful.rewriting.proposers.markers.sites.setting import Setting, insert
from tactful.strategies.catalogue import Addition, strategies_with
from tactful.text.sentences import Sentence

_BLUNT, _BLUNT_TO_A_PERSON = -0.15, 0.05
_SURE, _LIKELY = 0.6, 0.3


def matches(setting: Setting, addition: Addition) -> list[tuple[int, int]]:
    source = setting.source
    found = source.view.matches(addition.where) if addition.where else ()
    return [(first, stop) for first, stop in found if not source.resists_courtesy(source.sentence_of(first))]


def before_match(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    starts = (first for first, _ in matches(setting, addition))
    return insert(next((first for first in starts if _needs_cushion(setting, first)), None), addition)


def before_bad_news(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    """ "I'm afraid" suits a criticism as well, and takes nothing from its certainty."""
    source, first = setting.source, _blunt_statement(setting)
    if first is None:
        return []
    sentence = source.sentence_of(first)
    chance = source.act(sentence.first, "bad news") + source.act(sentence.first, "opinion")
    if source.act(sentence.first, "opinion") > _LIKELY and PEOPLE.isdisjoint(
        source.tokens[n].norm for n in sentence.indices
    ):
        # Before a judgement of something that concerns neither party, "I'm afraid" reads as fear.
        chance *= source.tokens[first].norm.partition("'")[0] in POINTING_SUBJECTS
    denies = any(words.is_negation(source.tokens[n].norm) for n in sentence.indices)
    if not denies and any(request.is_blunt for request in setting.requests):
        return []  # The order is what sounds blunt, and the statement may be a plain fact.
    is_unwelcome = chance > (
        _LIKELY
        if denies and source.tokens[first].norm != "there" and source.analysis.politeness < 0
        else _SURE
    )
    return insert(first if is_unwelcome and not _is_opinion(source, first) else None, addition)


def before_opinion(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    first = _blunt_statement(setting)
    return insert(first if first is not None and _is_opinion(setting.source, first) else None, addition)


def _is_opinion(source: Source, first: int) -> bool:
    """ "I think" would put a refusal or a figure in doubt."""
    sentence = source.sentence_of(first)
    tokens = source.tokens[first : sentence.stop]
    is_firm = any(words.is_negation(token.norm) or token.kind == "number" for token in tokens)
    return (
        source.act(sentence.first, "opinion") > _SURE
        and not is_firm
        and tokens[0].norm[:2] not in ("i", "i'")
    )


def _blunt_statement(setting: Setting) -> int | None:
    """Where the message's first statement starts, if the message sounds blunt. A plain fact stays plain."""
    source = setting.source
    sentence = next((s for s in setting.body if len(s.indices) > 3), None)
    if sentence is None or "?" in source.tokens[sentence.stop - 1].text:
        return None
    if any(ask.first > sentence.first for ask in setting.asks):
        return None  # A complaint that leads to a request needs no regret: the request takes the courtesy.
    norms = [source.tokens[n].norm for n in sentence.indices]
    if (
        "sure" in norms
        or "want" in norms[:4]
        or (norms[0] == "you" and norms[1] in ADVISING and source.act(sentence.first, "opinion") < _SURE)
    ):
        return None  # "You should get it today" is good news, and "not sure" is soft already.
    if _is_no_blow(norms) or _gives_a_value(source, sentence):
        return None
    is_personal = not PEOPLE.isdisjoint(word.partition("'")[0] for word in norms)
    if source.analysis.politeness > (_BLUNT_TO_A_PERSON if is_personal else _BLUNT):
        return None
    skipped = 2 if norms[1] == "," and norms[0] in BEFORE_AN_OPINION else int(norms[0] in AND_BUT)
    first = sentence.first + skipped
    has_subject = source.tag(first) in ("pronoun", "determiner") or source.tokens[first].kind == "code"
    has_verb = any(
        source.tag(n) in ("finite", "modal") or "'" in norms[n - sentence.first] for n in sentence.indices
    )
    return first if has_subject and has_verb and _needs_cushion(setting, first) else None


def _gives_a_value(source: Source, sentence: Sentence) -> bool:
    """ "Your code is {code}" is neither an opinion nor bad news."""
    pairs = pairwise(source.tokens[sentence.first : sentence.stop])
    return any(verb.norm in words.BE and value.kind == "placeholder" for verb, value in pairs)


def _is_no_blow(norms: list[str]) -> bool:
    """Whether a statement that sounds blunt is still no bad news for its reader."""
    # Before the writer's own story or trouble, "I'm afraid" reads as a confession.
    if norms[0] in OWN_EXPERIENCE and ("never" in norms or not any(map(words.is_negation, norms[:4]))):
        return True
    # "I won't tell anyone" is a promise, and "I don't blame you" a comfort.
    is_kind = norms[1] in WILL_OR_NOT or not KINDLY_DENIED.isdisjoint(norms[2:4])
    befalls_writer = norms[0] == "the" and "me" in norms and YOU_YOUR.isdisjoint(norms)
    if norms[0] == "my" or befalls_writer or (norms[0] in I_WE and is_kind):
        return True
    # What comes before a "but" may be good news.
    return "but" in norms[1:] and not any(map(words.is_negation, norms[: norms.index("but", 1)]))


def _needs_cushion(setting: Setting, first: int) -> bool:
    source = setting.source
    sentence = source.sentence_of(first)
    softened = source.strategies_in(sentence) & (strategies_with("softens") | strategies_with("dire"))
    ahead = " ".join(source.message.norm(first + step, sentence) for step in range(9))
    if RELIEF.search(ahead) or OUTCRY.search(ahead) or source.is_tense or source.tells_a_deed(first):
        return False
    is_request = setting.request_starts.get(sentence.first, sentence.stop) <= first
    return not (softened or is_request or sentence.listed or source.resists_courtesy(sentence))


def after_match(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    return insert(next((stop for _, stop in matches(setting, addition)), None), addition, after=True)


def instead_of_match(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    return [
        Change(first, stop, addition.say, addition.reason) for first, stop in matches(setting, addition)[:2]
    ]


def instead_of_participle(setting: Setting, strategy: str, addition: Addition) -> list[Change]:
    """ "Have you paid?" to "Have you had a chance to pay?". A second participle would need changing too."""
    source = setting.source
    for first, stop in matches(setting, addition)[:1]:
        rest = range(stop, source.sentence_of(first).stop)
        verb = base_of_participle(source.tokens[first].norm)
        if verb and all(source.tokens[n].norm not in AFTER_A_FIRST_VERB for n in rest):
            return [Change(first, stop, f"{addition.say} {verb}", addition.reason)]
    return []
