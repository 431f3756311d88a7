"""The command line."""

import os
import sys

import typer

from tactful.errors import TactfulError


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Measure how a message comes across, and change that without changing what it says.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    return app


def main() -> None:
    try:
        build_app()(prog_name="tactful")
    except TactfulError as error:
        print(f"tactful: {error}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        # Python flushes standard output again at exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
