"""CSV. Semicolons, tabs and bars are read too."""

from functools import partial

from tactful.files.delimited import read_delimited
from tactful.files.delimited_writer import write_delimited
from tactful.files.formats import Format

FORMAT = Format(
    "csv", (".csv",), partial(read_delimited, usual_delimiter=","), partial(write_delimited, delimiter=",")
)
