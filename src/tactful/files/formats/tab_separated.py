"""Tab-separated values."""

from functools import partial

from tactful.files.delimited import read_delimited
from tactful.files.delimited_writer import write_delimited
from tactful.files.formats import Format

FORMAT = Format(
    "tsv",
    (".tsv", ".tab"),
    partial(read_delimited, usual_delimiter="\t"),
    partial(write_delimited, delimiter="\t"),
)
