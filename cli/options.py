"""The arguments that every command which loads a game shares."""

from typing import Annotated

import typer

from cardwright.dsl.load import Variant
from cardwright.dsl.source import Source, bundled_games, find


def complete_game(incomplete: str) -> list[str]:
    return [name for name in bundled_games() if name.startswith(incomplete)]


GameArgument = Annotated[
    str,
    typer.Argument(metavar="GAME", autocompletion=complete_game, help="A bundled game's name, or a file's path."),
]
PlayersOption = Annotated[
    int | None, typer.Option("--players", metavar="N", help="How many play. By default, the fewest that can.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Change a setting, as in hand-limit=6. May be repeated."),
]
WithoutOption = Annotated[
    list[str] | None,
    typer.Option("--without", metavar="TITLE", help="Leave out the rules with this title. May be repeated."),
]


def variant(players: int | None, settings: list[str] | None, without: list[str] | None) -> Variant:
    changed = {}
    for setting in settings or ():
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not (name and equals and value):
            raise typer.BadParameter(f"write NAME=VALUE, as in hand-limit=6, not {setting!r}", param_hint="--set")
        changed[name] = value
    return Variant(players, changed, tuple(without or ()))


def open_game(game: str, variant: Variant) -> tuple[Source, Variant]:
    """What a GAME argument names, ready for `load_rules`. Raises RulesError."""
    return find(game), variant
