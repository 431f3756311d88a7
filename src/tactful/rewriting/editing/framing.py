"""Says a message's requests in another frame, from a bare command to "could you please"."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from tactful.english import words
from tactful.english.clauses import BEFORE_A_FURTHER_VERB, STANDING_ORDER_WORDS, STARTS_CLAUSE
from tactful.english.courtesies import TIP_WORDS
from tactful.english.inflection import base_of_gerund
from tactful.english.verbs import CEASING
from tactful.rewriting.editing.clauses import is_one_clause
from tactful.rewriting.editing.requests import Request
from tactful.rewriting.editing.source import Change, Source
from tactful.strategies.catalogue import strategies_with


@dataclass(frozen=True)
class Frame:
    words: str
    cost: float
    reason: str
    asks: bool = False  # It makes the sentence a question.
    unusual: bool = False  # Offered only as an alternative, or where the usual ones will not do.


BARE = Frame("", 0.1, "Asks directly")
PLEASE = Frame("please", 0.06, "Adds please")
_AS_QUESTION = "Asks instead of telling"
FRAMES = (
    BARE,
    PLEASE,
    Frame("can you", 0.11, _AS_QUESTION, asks=True),
    Frame("could you", 0.1, _AS_QUESTION, asks=True),
    Frame("could you please", 0.09, _AS_QUESTION, asks=True),
    Frame("can you please", 0.13, _AS_QUESTION, asks=True),
    Frame("would you please", 0.16, _AS_QUESTION, asks=True, unusual=True),
    Frame("would you be able to", 0.2, _AS_QUESTION, asks=True, unusual=True),
    Frame("I would appreciate it if you could", 0.3, "Makes it a favour", unusual=True),
)
_LONGEST_QUESTION = 28
_LONGEST_ABBREVIATION = 4


def reframe(source: Source, requests: Sequence[Request], frame: Frame) -> list[Change]:
    """The frame goes on one request. Other blunt ones get "please", but not line after line."""
    open_to_change = [request for request in requests if not source.resists_courtesy(request.sentence)]
    if frame is BARE:
        return [change for request in open_to_change for change in _say(source, request, BARE)]
    open_to_change = [request for request in open_to_change if not _is_task_item(source, request)]
    fitting = [request for request in open_to_change if _say(source, request, frame)]
    main = next((request for request in fitting if request.is_blunt), fitting[0] if fitting else None)
    if main is None:
        return []
    changes: list[Change] = []
    pleaded_until = -1
    for request in open_to_change:
        follows_please = request.sentence.first == pleaded_until
        if request is main and not (frame is PLEASE and follows_please):
            changes += _say(source, request, frame)
        elif request.is_blunt and not follows_please:
            changes += _say(source, request, PLEASE)
        pleads = request.frame == "please" or request.is_blunt
        if (frame is PLEASE or not frame.asks) if request is main else pleads:
            pleaded_until = request.sentence.stop
    return changes


def _is_task_item(source: Source, request: Request) -> bool:
    """In a list of tasks, one "please" at the top serves for all. A checklist or heading takes none."""
    sentence = request.sentence
    if not sentence.listed:
        return False
    previous = source.sentence_of(max(0, sentence.first - 1))
    is_task = source.tag(previous.first) == "base" or source.tokens[previous.first].norm in words.VERBS
    goes_on = previous != sentence and previous.listed and is_task
    return goes_on or not {"]", "#"}.isdisjoint(source.gap(sentence.first))


def _say(source: Source, request: Request, frame: Frame) -> list[Change]:
    if not _fits(source, request, frame):
        return []
    changes = [*_opening(source, request, frame), *_ending(source, request, frame)]
    return changes if all(map(source.allows, changes)) else []


def _fits(source: Source, request: Request, frame: Frame) -> bool:
    sentence = request.sentence
    outside_frame = (*range(sentence.first, request.first), *range(request.body, request.end))
    if "please" in frame.words and _has_any(source, outside_frame, words.PLEASES):
        return False
    if request.frame == "open question":
        return frame.asks and not frame.unusual
    if request.frame == "question" and frame.asks:
        return not frame.unusual or is_one_clause(source, request)
    if request.frame in ("question", "mind", "indirect") and not is_one_clause(source, request):
        return False
    if frame is BARE:
        # "Can you help?" is direct already, and "Help." means something else.
        is_help = source.tokens[request.verb].norm == "help"
        is_stub = request.end - request.verb <= 1 + is_help
        is_stub |= (
            is_help and request.is_question and source.message.norm(request.verb + 1, sentence) == "with"
        )
        # "Or shall I?" needs the question before it.
        has_alternative = sentence.stop < len(source.tokens) and source.tokens[sentence.stop].norm == "or"
        is_formula = request.frame == "please" and request.first in source.lasting_markers
        return not (
            is_stub or has_alternative or is_formula or request.frame in ("bare", "advice", "obligation")
        )
    if frame is PLEASE:
        trails = _has_any(source, range(request.end, sentence.stop), words.PLEASES)
        # "Just click the link" is a friendly tip, and "please just" would sound impatient.
        is_tip = not request.is_favour and source.tokens[request.body].norm in TIP_WORDS
        return request.frame != "please" and not (is_tip or (trails and request.frame == "bare"))
    return _can_be_asked(source, request)


def _can_be_asked(source: Source, request: Request) -> bool:
    sentence = request.sentence
    if (
        not request.is_favour
        or request.negated
        or sentence.listed
        or not source.strategies_in(sentence).isdisjoint(strategies_with("dire"))
    ):
        return False
    if source.tokens[request.verb].norm in CEASING and source.tag(request.verb + 1) == "gerund":
        return False  # To be told to stop is a prohibition, and a question would leave the reader a choice.
    if request.end - request.verb > _LONGEST_QUESTION or not is_one_clause(source, request):
        return False
    if _has_any(source, range(sentence.first, request.verb), STANDING_ORDER_WORDS):
        return False
    # "Please do." is an idiom, and in "Just please check" the first word would be stranded.
    is_stub = request.frame == "please" and request.end == request.verb + 1
    if is_stub or source.message.norm(request.first - 1, sentence) == "just":
        return False
    return _takes_question_mark(source, request) and not _is_clipped(source, request)


def _takes_question_mark(source: Source, request: Request) -> bool:
    last = source.tokens[request.end - 1]
    if last.kind == "url" or (last.kind == "quotation" and last.text[-2] in ".!?"):
        return False
    tail = source.tokens[request.end : request.sentence.stop]
    trails_off = any(token.text.startswith(("..", "…")) for token in tail)
    return not (trails_off or _may_go_on(source, request)) and (not last.is_punctuation or last.text == ")")


def _may_go_on(source: Source, request: Request) -> bool:
    """The last mark may belong to its word, as in "max. 20", or "Fin. dept" from a writer of capitals."""
    first, stop = request.sentence.first, request.sentence.stop
    if (
        stop == len(source.tokens)
        or source.tokens[stop - 1].text not in (".", "!")
        or source.gap(stop) != " "
    ):
        return False
    following = source.tokens[stop]
    if len(source.tokens[stop - 2].text) <= _LONGEST_ABBREVIATION and any(map(str.isdigit, following.text)):
        return True
    starts_clause = following.norm.partition("'")[0] in STARTS_CLAUSE
    return source.tokens[first].text[0].isupper() and following.text[0].islower() and not starts_clause


def _is_clipped(source: Source, request: Request) -> bool:
    """ "cancel subscription" cannot carry a full question."""
    following = request.verb + 1
    if not following < request.end == request.sentence.stop:
        return False
    token = source.tokens[following]
    return token.is_word and source.tag(following) in ("noun", "name") and not token.norm.endswith("s")


def _has_any(source: Source, indices: Iterable[int], wanted: Container[str]) -> bool:
    return any(source.tokens[index].norm in wanted for index in indices)


def _opening(source: Source, request: Request, frame: Frame) -> Iterator[Change]:
    tokens, said = source.tokens, frame.words
    if request.frame == "open question":
        asked = tokens[request.first + 1].norm
        said = said.replace("you", asked.replace("any", "some") if "please" in said else asked)
    reason = "Rewords the request" if request.is_question and frame.asks else frame.reason
    negation = [token.norm for token in tokens[request.body : request.verb]]
    if "not" in negation and "do" not in negation and not frame.asks:
        said = f"{said} do".strip()
    # "Could you please just send it" sounds exasperated. In "Just send the summary" it means "only".
    is_filler = tokens[request.body].norm == "just" and source.tag(request.verb + 1) != "determiner"
    if request.frame == "bare" and is_filler:
        yield Change(request.first, request.body + 1, said, reason)
    elif said.lower() != " ".join(token.norm for token in tokens[request.first : request.body]):
        yield Change(request.first, request.body, said, reason)
    if request.frame == "mind":
        in_list = False  # A form in -ing after a comma is a verb of the list only if another ends it.
        for index in reversed(range(request.verb, request.end)):
            before = tokens[index - 1].norm
            is_verb = index == request.verb or before in BEFORE_A_FURTHER_VERB or (in_list and before == ",")
            if is_verb and (base := base_of_gerund(tokens[index].norm)):
                in_list = True
                yield Change(index, index + 1, base, reason)


def _sounds_loud(source: Source, request: Request, mark: int) -> bool:
    return source.tokens[mark].text[0] != "." and not _may_go_on(source, request)


def _ending(source: Source, request: Request, frame: Frame) -> Iterator[Change]:
    tokens, tail = source.tokens, range(request.end, request.sentence.stop)
    mark = next((n for n in tail if tokens[n].is_terminal), None)
    words_end = max((n + 1 for n in tail if tokens[n].is_word), default=request.end)
    if words_end > request.end:
        yield Change(request.end, words_end, "", frame.reason)
    if request.is_question and frame.asks:
        return
    wanted = "?" if frame.asks else "."
    if (
        mark is not None
        and tokens[mark].text != wanted
        and (frame.asks or _sounds_loud(source, request, mark))
    ):
        yield Change(mark, mark + 1, wanted, frame.reason)
    elif mark is None and frame.asks:
        yield Change(words_end, words_end, "?", frame.reason, after=True)
