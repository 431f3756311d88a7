"""Results as a pandas or Polars data frame."""

import json
from collections.abc import Iterable
from typing import Any

from tactful._batch import MISSING, Batch
from tactful.errors import TactfulError, require
from tactful.files.values import to_utf8
from tactful.measure.scoring import Rubric

_LIBRARIES = ("pandas", "polars")
# These are numbers even if no message could be scored.
_SCORES = frozenset({"politeness", "formality", *(f"rubric_{scale}" for scale in Rubric.__slots__)})


def to_frame(results: Iterable[Any], library: str | None = None) -> Any:
    """Scores, rewrites or restylings as a data frame, one row each, with the fields of their records.

    `library` is `pandas` or `polars`. By default it is that of the column that the results came from, or
    else pandas. Such a frame has the column's index and leaves out its text, so it can be joined back.
    """
    batch = results if isinstance(results, Batch) else None
    from_column = batch._library if batch else None
    library = library or from_column or "pandas"
    if library not in _LIBRARIES:
        raise TactfulError(f"Cannot make a '{library}' data frame. Choose pandas or polars.")
    module = require(library, library)
    first = batch._given if batch else 0
    rows = [_row(result) for result in (results if isinstance(results, Iterable) else [results])]
    if first and not rows:
        raise TactfulError("These results have been read already. Keep them in a list, or make them again.")
    model = [row for row in rows if row["text"] is not None][:1]
    if batch and not model:
        # With no rows, or only missing ones, the result for an empty message gives the columns.
        model = [_row(batch._function(""))]
    fields = dict.fromkeys(name for row in (*model, *rows) for name in row)
    names = [name for name in fields if not (from_column and name == "text")]
    numeric = {name for row in (*model, *rows) for name in row if isinstance(row[name], float)}
    numeric |= _SCORES.intersection(names)
    cells = [[row.get(name) for name in names] for row in rows]
    if library == "polars":
        # Types are read off every row, or an offset that the first warning lacks would be lost from them all.
        floats = dict.fromkeys(numeric, module.Float64)
        return module.DataFrame(cells, names, schema_overrides=floats, orient="row", infer_schema_length=None)
    index = None if batch is None or batch._index is None else batch._index[first : first + len(rows)]
    return module.DataFrame(cells, index, names).astype(dict.fromkeys(numeric, float))


def _row(result: Any) -> dict[str, Any]:
    """A result's record, with a field for each nested number, such as `rubric_fluency`."""
    if not hasattr(result, "to_record"):
        raise TactfulError(
            f"A data frame is made of results, not of {type(result).__name__}. "
            "Pass what score_many or rewrite_many gave."
        )
    record = result.to_record()
    if MISSING in result.warnings:
        return {"text": None, "warnings": record["warnings"]}
    if "rubric" in record:
        record["rubric"] = record["rubric"] or dict.fromkeys(Rubric.__slots__)
    row = {"text": result.text}
    for name, value in record.items():
        row |= {f"{name}_{k}": v for k, v in value.items()} if isinstance(value, dict) else {name: value}
    # Arrow's strings cannot hold half an emoji. Its stand-in is as long, so offsets hold.
    is_sound = to_utf8(result.text).decode() == result.text
    return row if is_sound else dict(json.loads(to_utf8(json.dumps(row, ensure_ascii=False))))
