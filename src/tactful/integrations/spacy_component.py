"""Tactful as a spaCy component.

spaCy imports this module whenever it makes any pipeline, so the rest of Tactful is imported only when needed.
"""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc

if TYPE_CHECKING:
    from tactful.measure.scoring import Score

NAME = "tactful"


@Language.factory(
    NAME,
    default_config={"only": None, "reader": None, "spans_key": NAME},
    assigns=[f"doc._.{NAME}", "doc.spans"],
)
def make_component(
    nlp: Language, name: str, only: str | None, reader: str | None, spans_key: str
) -> "Component":
    return Component(only, reader, spans_key)


class Component:
    """Sets `doc._.tactful` to the text's `Score`, and a span group to its markers."""

    def __init__(self, only: str | None, reader: str | None, spans_key: str) -> None:
        from tactful.measure.options import build_scorer

        self._score = build_scorer(only, reader)
        self._only, self._spans_key = only, spans_key

    def __call__(self, doc: Doc) -> Doc:
        return self._annotated(doc, self._score(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        from tactful._batch import Batch

        docs, copies = tee(docs)
        scores = Batch(self._score, (doc.text for doc in copies), 1 if self._only else None)
        return map(self._annotated, docs, scores)

    def _annotated(self, doc: Doc, score: "Score") -> Doc:
        # A plain record, so that the document can be saved and sent between processes.
        doc.user_data[NAME] = score.to_record()
        spans = (doc.char_span(m.start, m.end, m.strategy, alignment_mode="expand") for m in score.markers)
        doc.spans[self._spans_key] = [span for span in spans if span is not None]
        return doc


def _score_of(doc: Doc) -> "Score | None":
    from tactful.measure.scoring import Score

    record: dict[str, Any] | None = doc.user_data.get(NAME)
    return None if record is None else Score._from_record(doc.text, record)


Doc.set_extension(NAME, getter=_score_of, force=True)
