"""Looks a workbook over before openpyxl loads it: is it safe to load, and what would saving it drop?"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tactful.errors import TactfulError
from tactful.files.packing import check_growth

_BLOCK, _OVERLAP = 1 << 20, 2000
_MAX_RANGE_CELLS = 2_000_000  # openpyxl makes an object for each cell that is merged or linked.
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_ROW = re.compile(rb"<(?:\w+:)?row[ >]")
_RANGE = re.compile(rb"""(mergeCell|hyperlink) [^>]{0,1000}?\bref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_SAVED_AGAIN = re.compile(
    r"\[Content_Types\]\.xml|.*\.rels|.*/|docProps/.*|xl/(?:workbook|styles|sharedStrings|calcChain)\.xml"
    r"|xl/(?:theme/|worksheets/|tables/|comments).*\.xml|xl/drawings/.*\.vml"
)
_PART_NAMES = {
    "chart": "its charts",
    "drawing": "its pictures and shapes",
    "media": "its pictures and shapes",
    "vba": "its macros",
    "pivot": "its pivot tables",
    "threaded": "its threaded comments",
    "printer": "its printer settings",
}
_DROPS = re.compile("removed|lost|discarded|dropped|outside the limits")


class Archive:
    def __init__(self, content: bytes, name: str) -> None:
        self._content, self.name = content, name
        self.has_formulas = self.has_merges_down = False
        self.rows = self._range_cells = 0
        with self.reading(), zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = archive.namelist()
            check_growth(
                name, len(content), sum(each.file_size for each in archive.infolist()), "save it as CSV"
            )
            if not any(part.startswith("xl/") and part.endswith("workbook.xml") for part in parts):
                is_office = "[Content_Types].xml" in parts or "content.xml" in parts
                what = "a Word, OpenDocument or other office file. Save it as xlsx, CSV or plain text"
                raise TactfulError(
                    f"Cannot read {name}: it is {what if is_office else 'a zip archive. Unpack it'} first."
                )
            for part in parts:
                if part.endswith((".xml", ".rels")):
                    self._look_through(archive, part)
        dropped = (part for part in parts if not _SAVED_AGAIN.fullmatch(part))
        named = (
            next((v for k, v in _PART_NAMES.items() if k in part.lower()), f"its part {part}")
            for part in dropped
        )
        # openpyxl keeps either a formula or its result.
        self.dropped = dict.fromkeys(["its formulas"] * self.has_formulas + list(named))

    @contextmanager
    def reading(self) -> Iterator[list[warnings.WarningMessage]]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                yield caught
            except TactfulError:
                raise
            except Exception as error:  # Damage shows in openpyxl as any error at all.
                raise self.damaged(" ".join(str(error).split())[:100]) from None

    def damaged(self, cause: str) -> TactfulError:
        return TactfulError(
            f"Cannot read {self.name}: it is not a sound Excel workbook ({cause}). Save it again."
        )

    def streamed(self, formulas: bool = False) -> Any:
        """The cells alone, a row at a time."""
        from openpyxl import load_workbook

        with self.reading():
            return load_workbook(io.BytesIO(self._content), read_only=True, data_only=not formulas)

    def whole(self) -> Any:
        from openpyxl import load_workbook

        if self._range_cells > _MAX_RANGE_CELLS:
            raise TactfulError(
                f"{self.name} is over the limit of {_MAX_RANGE_CELLS:,} merged or linked cells. "
                "Save it as CSV."
            )
        with self.reading() as caught:
            book = load_workbook(io.BytesIO(self._content), data_only=True, rich_text=True)
        if any(_DROPS.search(str(each.message)) for each in caught):
            self.dropped["some of its rules or values"] = None
        return book

    def _look_through(self, archive: zipfile.ZipFile, part: str) -> None:
        from openpyxl.utils import range_boundaries

        with archive.open(part) as stream:
            block = b""
            while more := stream.read(_BLOCK):
                block = block[-_OVERLAP:] + more
                if b"<!DOCTYPE" in block:
                    raise self.damaged("it declares a document type, which no spreadsheet does")
                if "worksheets/" not in part:
                    continue
                self.has_formulas = self.has_formulas or bool(_FORMULA.search(block))
                self.rows += len(_ROW.findall(more))
                for kind, cells in _RANGE.findall(block):
                    left, top, right, bottom = range_boundaries(cells.decode())
                    self._range_cells += abs(right - left + 1) * abs(bottom - top + 1)
                    self.has_merges_down |= kind == b"mergeCell" and bottom > top
