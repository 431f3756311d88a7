"""The command line."""

import importlib
import pkgutil
import signal
import sys
from typing import Annotated

import typer

from tactful._guards import one_run
from tactful.cli import commands
from tactful.cli.stderr import discard, report
from tactful.errors import TactfulError
from tactful.services.cache import drop_unused_caches

_GROUPS = {
    "cache": "Clear the saved answers of translators and chat models.",
    "fit": "Fit a reader, a channel, a domain or a style, or aggregate ratings.",
    "show": "Show a reader or a channel.",
    "train": "Train a model.",
}


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Measure how a message comes across, and change that without changing what it says.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_options)
    groups = {name: typer.Typer(help=text, no_args_is_help=True) for name, text in _GROUPS.items()}
    for module in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{module.name}").command
        group, _, rest = module.name.partition("_")
        groups.get(group, app).command((rest or group).replace("_", "-"))(command)
    for name, subcommands in groups.items():
        app.add_typer(subcommands, name=name)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tactful {version('tactful')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """The options that stand before any command."""
    drop_unused_caches()


def main() -> None:
    # Exiting by exception lets a half-written output be cleared away. Under nohup, SIGHUP stays ignored.
    for number in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, lambda number, frame: sys.exit(128 + number))
    try:
        with one_run(report):
            _run()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        discard(sys.stdout)
    except TactfulError as error:
        report(str(error))
        sys.exit(2)
    except OSError as error:
        discard(sys.stdout)
        place = "Cannot write the output" if error.filename is None else f"Cannot use {error.filename}"
        report(f"{place}: {error.strerror or error}. Check the free space and permissions.")
        sys.exit(2)


def _run() -> None:
    try:
        build_app()(prog_name="tactful")
    except SystemExit as stop:
        # Typer and Rich turn a closed pipe into status 1, which is kept for findings.
        if stop.code == 1 and isinstance(stop.__context__, BrokenPipeError):
            raise stop.__context__ from None
        # At exit, it would be too late to say that the last bytes did not fit.
        if sys.stdout is not None and not sys.stdout.closed:
            try:
                sys.stdout.flush()
            except BrokenPipeError:
                discard(sys.stdout)
        raise
