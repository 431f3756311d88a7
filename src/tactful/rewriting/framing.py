"""Says a message's requests in another frame, from a bare command to "could you please"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tactful.rewriting.inflection import base_of_gerund
from tactful.rewriting.requests import Request
from tactful.rewriting.source import Change, Source
from tactful.strategies import words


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
    Frame("could you please", 0.11, _AS_QUESTION, asks=True),
    Frame("can you please", 0.13, _AS_QUESTION, asks=True),
    Frame("would you please", 0.16, _AS_QUESTION, asks=True, unusual=True),
    Frame("would you be able to", 0.2, _AS_QUESTION, asks=True, unusual=True),
    Frame("I would appreciate it if you could", 0.3, "Makes it a favour", unusual=True),
)
_QUESTION_FRAMES = ("question", "open question", "mind")
_LONGEST_QUESTION = 28
_RUN_ON = ("im", "its", "thats", "it's", "that's")  # In unpunctuated chat, these start a new clause.


def reframe(source: Source, requests: Sequence[Request], frame: Frame) -> list[Change]:
    """The frame goes on one request. Other blunt ones get "please", but not line after line."""
    open_to_change = [request for request in requests if not source.is_hostile(request.sentence)]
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
    """In a list of things to do, one "please" at the top serves for all. A checklist takes none."""
    sentence = request.sentence
    if not sentence.listed:
        return False
    previous = source.sentence_of(max(0, sentence.first - 1))
    goes_on = previous != sentence and previous.listed and source.tag(previous.first) == "base"
    return goes_on or "]" in source.gap(sentence.first)


def _say(source: Source, request: Request, frame: Frame) -> list[Change]:
    if not _fits(source, request, frame):
        return []
    changes = [*_opening(source, request, frame), *_ending(source, request, frame)]
    return changes if all(map(source.allows, changes)) else []


def _fits(source: Source, request: Request, frame: Frame) -> bool:
    tokens, sentence = source.tokens, request.sentence
    pleads_elsewhere = any(tokens[n].norm in words.PLEASES for n in range(request.body, request.end))
    pleads_elsewhere |= any(tokens[n].norm in words.PLEASES for n in range(sentence.first, request.first))
    if pleads_elsewhere and "please" in frame.words:
        return False
    if request.frame == "open question":
        return frame.words in ("can you", "could you", "can you please", "could you please")
    if request.frame == "question" and frame.asks:
        return frame.words != "would you be able to" or _is_one_clause(source, request)
    if request.frame in (*_QUESTION_FRAMES, "indirect") and not _is_one_clause(
        source, request, as_command=True
    ):
        return False
    if frame is BARE:
        return request.frame not in ("bare", "advice", "obligation")
    if frame is PLEASE:
        trails = any(tokens[n].norm in words.PLEASES for n in range(request.end, sentence.stop))
        return request.frame != "please" and not (trails and request.frame == "bare")
    return _can_be_asked(source, request)


def _can_be_asked(source: Source, request: Request) -> bool:
    tokens, sentence = source.tokens, request.sentence
    if not request.is_favour or request.negated or sentence.listed or not _is_one_clause(source, request):
        return False
    last, unfinished = tokens[request.end - 1], request.end == sentence.stop
    if (
        last.kind == "url"
        or (last.is_punctuation and last.text != ")")
        or (last.kind == "quotation" and last.text[-2] in ".!?")
    ):
        return False
    if any(tokens[n].text.startswith(("..", "…")) for n in range(request.end, sentence.stop)):
        return False
    if "Threat" in source.strategies_in(sentence):
        return False
    following = request.verb + 1
    # "cancel subscription" is too clipped to carry a full question.
    clipped = (
        following < request.end
        and source.tag(following) == "noun"
        and not tokens[following].norm.endswith("s")
    )
    lead = [tokens[n].norm for n in range(sentence.first, request.first)]
    always = "always" in (tokens[n].norm for n in range(request.body, request.verb))
    return not (
        (clipped and unfinished)
        or always
        or "otherwise" in lead
        or request.end - request.verb > _LONGEST_QUESTION
    )


def _is_one_clause(source: Source, request: Request, as_command: bool = False) -> bool:
    """Whether nothing after the verb starts a statement, a prohibition or a question of its own."""
    message, sentence = source.message, request.sentence
    depth = 0
    for index in range(request.verb + 1, request.end):
        word, following = message.norm(index, sentence), message.norm(index + 1, sentence)
        depth += (word == "(") - (word == ")")
        if (
            word in _RUN_ON
            and source.tag(index - 1) in ("noun", "pronoun", "number")
            and message.norm(index - 1, sentence) not in ("me", "us")
        ):
            return False
        if depth or word not in (
            ",",
            "and",
            "or",
            "but",
            ";",
            ":",
            "-",
            "--",
            "otherwise",
            "...",
            "…",
            "?",
            ".",
        ):
            continue
        if (
            word in ("-", "--")
            and not source.gap(index)
            and len(source.tokens[index].text) == 1
            and source.tokens[index].text == "-"
        ):
            continue
        if word not in (",", "and", "or", "but") or following in words.AUXILIARIES | words.QUESTION_WORDS - {
            "which"
        }:
            return False
        if request.frame == "mind" and following.endswith("ing"):
            return False
        if following in ("thanks", "thank", "please", "never", "dont") or following.partition("'")[
            0
        ] in words.SUBJECT_PRONOUNS | {"that", "let"}:
            return False
        if (
            word == ","
            and not as_command
            and any(
                source.tag(n) in ("finite", "modal") for n in range(index + 1, min(index + 5, request.end))
            )
        ):
            return following in words.SUBORDINATORS | {"so", "which"}
    return depth == 0


def _opening(source: Source, request: Request, frame: Frame) -> Iterator[Change]:
    tokens, said = source.tokens, frame.words
    if request.frame == "open question":
        asked = tokens[request.first + 1].text
        said = said.replace(
            "you",
            {"anyone": "someone", "anybody": "somebody"}.get(asked, asked) if "please" in said else asked,
        )
    reason = frame.reason
    if request.frame in ("question", "open question") and frame.asks:
        reason = "Rewords the request"
    body = request.body
    if (
        request.negated
        and tokens[request.verb - 1].norm == "not"
        and tokens[request.verb - 2].norm != "do"
        and not frame.asks
    ):
        said = f"{said} do".strip()
    old = " ".join(token.norm for token in tokens[request.first : body])
    if old != said.lower():
        yield Change(request.first, body, said, reason)
    if request.frame == "mind":
        yield Change(request.verb, request.verb + 1, base_of_gerund(tokens[request.verb].norm) or "", reason)


def _ending(source: Source, request: Request, frame: Frame) -> Iterator[Change]:
    tokens, sentence = source.tokens, request.sentence
    tail = range(request.end, sentence.stop)
    mark = next((n for n in tail if tokens[n].is_terminal), None)
    words_end = max((n + 1 for n in tail if tokens[n].is_word), default=request.end)
    if words_end > request.end:
        yield Change(request.end, words_end, "", frame.reason)
    if request.frame in ("question", "open question") and frame.asks:
        return
    wanted = "?" if frame.asks else "."
    if mark is not None and tokens[mark].text != wanted and (frame.asks or tokens[mark].text[0] != "."):
        yield Change(mark, mark + 1, wanted, frame.reason)
    elif mark is None and frame.asks:
        yield Change(words_end, words_end, "?", frame.reason, after=True)
