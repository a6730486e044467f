"""The arguments that every command which loads a game shares."""

from typing import Annotated

import typer

from cardwright.dsl.load import Variant
from cardwright.dsl.source import Source, bundled_games, find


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


def variant(players: int | None, settings: list[str] | None, without: list[str] | None) -> Variant:
    changed = {}
    for setting in settings or ():
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not (name and equals and value):
            raise typer.BadParameter(f"write NAME=VALUE, as in hand-limit=6, not {setting!r}", param_hint="--set")
        changed[name] = value
    return Variant(players, changed, tuple(without or ()))


def open_game(game: str, variant: Variant) -> tuple[Source, Variant]:
    """What a GAME argument names, ready for `load_rules`. Raises RulesError.

    An exported game file gives the rules inside it, and the options that it was exported with under those given now.
    """
    source = find(game)
    if not _is_design(source):
        return source, variant
    from cardwright.export.incoming.reopen import reopen

    return reopen(source, variant)


def _is_design(source: Source) -> bool:
    """Whether a file is boardgameBuilder's. Its name need not say so: `export > FILE` takes any."""
    lines = {line.strip().lower() for line in source.text.splitlines()}
    if source.name.lower().endswith(".rules"):
        return {"```json", "## saved state"} <= lines
    return not lines.isdisjoint(("```json", "## its blocks", "## saved state"))
