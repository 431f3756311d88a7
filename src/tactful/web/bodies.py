"""The bodies of the API's requests. A field that is not here cannot reach the library."""

import re
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal, Protocol, Self

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, WithJsonSchema, model_validator
from pydantic_core import core_schema

from tactful._api import StyledOptions, rewriter_for
from tactful.bots.phrase_placement import REMEMBERED
from tactful.bots.reply_rewriter import ReplyRewriter
from tactful.errors import TactfulError
from tactful.measure.readers import DEFAULT_READER
from tactful.measure.scoring import score_text
from tactful.restyling import build_restyler
from tactful.restyling.restyler import MAX_STEPS
from tactful.rewriting.aim import LEVELS
from tactful.rewriting.options import MAX_ALTERNATIVES
from tactful.rewriting.rewriter import Rewriter
from tactful.text.message import MAX_CHARACTERS
from tactful.web import limits
from tactful.web.shelves import Shelves


def _says(expected: str) -> GetPydanticSchema:
    """One error for a union, where pydantic would give one for each member."""
    return GetPydanticSchema(
        lambda source, handler: core_schema.custom_error_schema(
            handler(source), "union", custom_error_message=f"It must be {expected}"
        )
    )


Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]
Term = Annotated[str, Field(max_length=limits.TERM_CHARACTERS)]
Terms = Annotated[
    Term | Annotated[list[Term], Field(max_length=limits.TERMS)],
    _says(f"a list of up to {limits.TERMS} strings, each of up to {limits.TERM_CHARACTERS} characters"),
]
Named = Annotated[str | dict[str, Any], _says("a name, or the JSON object that its file holds")]
Level = Annotated[
    Term | float,
    _says("the name of a level, or a number from -3 to 3"),
    WithJsonSchema(
        {
            "anyOf": [
                {"type": "string", "enum": ["direct", "firm", *LEVELS]},
                {"type": "number", "minimum": -3, "maximum": 3},
            ]
        }
    ),
]

ReadAll = Annotated[bool | None, Field(description="Read quotes, earlier mail and signatures too.")]


class HasRecord(Protocol):
    def to_record(self) -> dict[str, Any]: ...


def _examples(*examples: dict[str, Any]) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": list(examples)})


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Messages(Body):
    text: Text | None = Field(None, description="One message. Give this or `texts`.")
    texts: list[Text] | None = Field(None, max_length=limits.BATCH, description="A batch of messages.")

    @model_validator(mode="after")
    def _one_or_many(self) -> Self:
        if (self.text is None) == (self.texts is None):
            raise ValueError("Give either 'text', for one message, or 'texts', for a list of them")
        return self

    def to_read(self) -> list[str]:
        """Every message that the encoder must read, which is what the request costs."""
        return list(self.texts or ()) if self.text is None else [self.text]

    def overhead(self) -> int:
        """What the options cost in one stretch of a thread's work, as the length of a message as costly."""
        return 0

    def prepare(self, shelves: Shelves) -> Callable[[str], HasRecord]:
        """What to do to each message. It checks the options, and may take a while."""
        raise NotImplementedError


class ScoreRequest(Messages):
    model_config = _examples({"text": "Send me the report."}, {"texts": ["Thanks!"], "reader": "generous"})

    only: Literal["strategies"] | None = Field(None, description="Find the strategies and no scores.")
    reader: Named | None = Field(None, description="Who perceives the politeness: a name, or a file's JSON.")
    read_all: ReadAll = None

    def prepare(self, shelves: Shelves) -> Callable[[str], HasRecord]:
        if self.only and self.reader is not None:
            raise TactfulError("'only' gives no scores, so 'reader' has no use. Drop one.")
        reader = shelves.readers.get(self.reader) or DEFAULT_READER
        return partial(
            score_text, reader=reader, only_strategies=bool(self.only), read_all=bool(self.read_all)
        )


class RewriteRequest(Messages):
    model_config = _examples(
        {"text": "Send me the report.", "to": "polite"},
        {"texts": ["Could you sign it?"], "channel": "english-chinese", "alternatives": 1},
    )

    to: Level | None = Field(None, description="direct, firm, neutral, polite, very-polite, or -3 to 3.")
    formality: Literal["formal", "casual"] | None = Field(None, description="Move the formality.")
    keep: Terms | None = Field(None, description="Terms never to change.")
    alternatives: int | None = Field(None, ge=0, le=MAX_ALTERNATIVES, description="Other wordings to offer.")
    sender: Named | None = Field(None, description="The reader who writes: a name, or a file's JSON.")
    receiver: Named | None = Field(None, description="The reader who receives: a name, or a file's JSON.")
    channel: Named | None = Field(None, description="The translation on the way: a name, or a file's JSON.")
    avoid: Terms | None = Field(None, description="Strategies not to use.")
    engine: Literal["reword", "edits"] | None = Field(
        None, description="`edits` is quick, and rewords nothing."
    )
    preset: Literal["paper"] | None = Field(None, description="Plan and edit as Fu et al. do.")
    read_all: ReadAll = None
    domain: Named | None = Field(None, description="The voice to speak in: a name, or a file's JSON.")
    history: list[Text] | None = Field(
        None, max_length=limits.HISTORY, description="The bot's earlier replies, oldest first."
    )
    prompt: Text | None = Field(None, description="The customer's last message.")

    def overhead(self) -> int:
        parts = self.domain.values() if isinstance(self.domain, dict) else ()
        entries = sum(len(part) for part in parts if isinstance(part, list))
        return max(entries, sum(map(len, (self.history or [])[-REMEMBERED:])))

    def prepare(self, shelves: Shelves) -> Rewriter | ReplyRewriter:
        options = StyledOptions(
            formality=self.formality,
            keep=self.keep or (),
            alternatives=self.alternatives or 0,
            sender=shelves.readers.get(self.sender),
            receiver=shelves.readers.get(self.receiver),
            channel=shelves.channels.get(self.channel),
            avoid=self.avoid or (),
            engine=self.engine,
            preset=self.preset,
            read_all=bool(self.read_all),
            domain=shelves.domains.get(self.domain),
            history=self.history,
            prompt=self.prompt,
        )
        return rewriter_for(self.to, options)


class RestyleRequest(Messages):
    model_config = _examples({"text": "Could you please tell me my balance?", "style": "minimal"})

    style: Literal["minimal", "enriched", "match"] = Field(description="Terser, fuller, or as in `like`.")
    steps: int | None = Field(1, ge=1, le=MAX_STEPS, description="How far to move each score.")
    like: list[Text] | None = Field(None, max_length=limits.EXAMPLES, description="Messages to match.")
    seed: int | None = Field(0, description="The same seed gives the same result.")
    keep: Terms | None = Field(None, description="Terms never to change.")

    def to_read(self) -> list[str]:
        return [*super().to_read(), *(self.like or ())]

    def overhead(self) -> int:
        return sum(map(len, self.like or ()))

    def prepare(self, shelves: Shelves) -> Callable[[str], HasRecord]:
        try:
            return build_restyler(
                self.style, self.steps or 1, self.like or (), self.seed or 0, self.keep or ()
            )
        except TactfulError as error:
            # Its remedies name the command's flags, which are fields here.
            raise TactfulError(re.sub(r"--(\w+)", r"'\1'", str(error))) from error
