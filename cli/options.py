"""The arguments that several commands share."""

from typing import Annotated

import typer

from cardwright.dsl.load import Variant
from cardwright.dsl.source import bundled_games


def complete_game(incomplete: str) -> list[str]:
    return [name for name in bundled_games() if name.startswith(incomplete)]


GAME_HELP = "A bundled game's name, or the path of a rules file or of an exported game file."
GameArgument = Annotated[
    str,
    typer.Argument(metavar="GAME", autocompletion=complete_game, help=GAME_HELP),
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
PlainOption = Annotated[
    bool, typer.Option("--plain", help="Words alone, with no colour or symbols: for screen readers.")
]


def variant(players: int | None, settings: list[str] | None, without: list[str] | None) -> Variant:
    changed = {}
    for setting in settings or ():
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not (name and equals and value):
            raise typer.BadParameter(f"write NAME=VALUE, as in hand-limit=6, not {setting!r}", param_hint="--set")
        changed[name] = value
    return Variant(players, changed, tuple(without or ()))
