"""The `cardwright` command. Each command is the function `command` of its own module, imported when it is asked for."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from cardwright.cli.console import Refusal, complain
from cardwright.dsl.diagnostics import RulesError

COMMANDS = {
    "play": "play",
    "validate": "validate",
    "new": "new",
    "games": "games",
    "playtest": "playtest",
    "compare": "compare",
    "review": "review",
    "export": "export",
    "import": "import_",
    "blocks": "blocks",
    "fmt": "fmt",
    "lsp": "lsp",
}


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"cardwright {version('cardwright')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version and leave.")
    ] = False,
) -> None:
    """Design card games as text. Start with `cardwright play cuttle`."""


def app(only: str | None = None) -> typer.Typer:
    built = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    built.callback()(_root)
    for name, module in COMMANDS.items():
        if only == name or only not in COMMANDS:
            built.command(name)(import_module(f"cardwright.cli.commands.{module}").command)
    return built


def main() -> None:
    """Exit status: 0 fine, 1 the input has mistakes, 2 wrong usage."""
    # Importing and compiling make many objects and almost no cycles, so the collector would only slow the start.
    gc.set_threshold(100_000, 50, 100)
    atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            app(sys.argv[1] if len(sys.argv) > 1 else None)(prog_name="cardwright")
        finally:
            sys.stdout.flush()
    except (RulesError, Refusal) as error:
        complain(error)
        sys.exit(1)
    except OSError as error:  # such as a full disk, or a reader that has gone away
        if not isinstance(error, BrokenPipeError):
            complain(error)
        # Python flushes once more as it leaves, which would fail in the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
