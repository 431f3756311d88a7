"""`rewrite` on a file of templates, which comes back as the same file."""

from collections.abc import Callable
from pathlib import Path

from tactful.checking.fixing import File
from tactful.checking.templates import rewritten, template_file
from tactful.cli.options import MessageOptions
from tactful.cli.stderr import report
from tactful.files.tables import open_output
from tactful.files.values import to_utf8
from tactful.rewriting.result import Rewrite


def templates_in(options: MessageOptions) -> File | None:
    """An option that only a table has says that the file is one."""
    path, output = options.input, options.output
    if path is None or options.text or options.column or options.input_format or options.format:
        return None
    is_same_kind = output is None or not output.suffix or _kind(output) == _kind(path)
    return template_file(path, options.encoding) if is_same_kind else None


def rewrite_templates(file: File, rewrite: Callable[[str], Rewrite], output: Path | None) -> None:
    done = rewritten(
        file, rewrite, lambda line, warning: report(f"{file.path}, line {line}: warning: {warning}")
    )
    in_place = output is not None and output.exists() and output.samefile(file.path)
    with open_output(output, file.saved if in_place else None) as stream:
        stream.write(to_utf8(done.document.text))


def _kind(path: Path) -> str:
    return path.suffix.lower().replace(".yaml", ".yml")
