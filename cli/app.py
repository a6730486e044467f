"""The commands. Each is the function `command` of its own module, imported when it is asked for."""

import os
from importlib import import_module
from typing import Annotated

import typer

COMMANDS = {
    "play": "play",
    "studio": "studio",
    "validate": "validate",
    "new": "new",
    "games": "games",
    "cards": "cards",
    "playtest": "playtest",
    "compare": "compare",
    "balance": "balance",
    "review": "review",
    "print": "print_",
    "export": "export",
    "import": "import_",
    "blocks": "blocks",
    "fmt": "fmt",
    "lsp": "lsp",
}
# `--resume=FILE` has to be split by hand. The parser takes the first two for plain flags, since their files may be
# left out, and it would read `-o=FILE` as a file called "=FILE".
_TAKE_A_FILE = ("--resume", "--csv", "-o")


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
    """With `only`, the other commands are not imported, which makes the start quicker."""
    built = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    built.callback()(_root)
    for name, module in COMMANDS.items():
        if only == name or only not in COMMANDS:
            built.command(name)(import_module(f"cardwright.cli.commands.{module}").command)
    return built


def run(arguments: list[str]) -> None:
    app(arguments[0] if arguments else None)(_split_files(arguments), prog_name="cardwright")


def _split_files(arguments: list[str]) -> list[str]:
    """The arguments, with `--resume=FILE` and its like each made into two."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    parted = []
    for argument in arguments[:end]:
        option, _, file = argument.partition("=")
        if option in _TAKE_A_FILE and file:
            parted += [option, os.path.join(os.curdir, file) if file.startswith("-") and file != "-" else file]
        else:
            parted.append(argument)
    return parted + arguments[end:]
