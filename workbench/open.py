"""Opening a game: a bundled one, a rules file, or an exported game file."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.dsl.load import Setting, Variant
from cardwright.dsl.source import GAMES, Source, find
from cardwright.workbench.errors import Refusal

if TYPE_CHECKING:
    from cardwright.interpreter.game import Game


def load(
    game: str | os.PathLike[str] | Source,
    *,
    players: int | None = None,
    settings: Mapping[str, Setting] | None = None,
    without: Iterable[str] | None = (),
) -> "Game":
    """A bundled game by name, or a rules file or an exported game file by path. Raises RulesError for mistakes."""
    from cardwright.interpreter.game import Game  # exporting opens games too, and has no use for the interpreter

    return Game.open(*open_game(game, Variant.of(players, settings, without or ())))


def open_game(game: str | os.PathLike[str] | Source, variant: Variant) -> tuple[Source, Variant]:
    """What a game's name or path stands for, ready for `load_rules`. Raises RulesError.

    An exported game file gives the rules inside it, and the options that it was exported with under those given now.
    """
    source = game if isinstance(game, Source) else find(game)
    if not is_design(source):
        return source, variant
    from cardwright.export.incoming.reopen import reopen  # slow to import

    return reopen(source, variant)


def remix_reference(base: Source, path: Path) -> str:
    """What a remix that is written at `path` calls its base. Raises Refusal."""
    if base.path is None or base.path.suffix.lower() != ".rules":
        fix = "`cardwright import` makes one of it"
        raise Refusal(f'a remix builds on a .rules file, and "{base.name}" is not one; {fix}')
    if base.path.parent.samefile(GAMES) and not os.path.exists(path.with_name(base.path.name)):
        return base.path.stem
    return Path(os.path.relpath(base.path.resolve(), path.parent.resolve())).as_posix()


def is_design(source: Source) -> bool:
    """Whether a file is boardgameBuilder's. Its name need not say so: `export > FILE` takes any."""
    lines = {line.strip().lower() for line in source.text.splitlines()}
    if source.name.lower().endswith(".rules"):
        return {"```json", "## saved state"} <= lines
    return not lines.isdisjoint(("```json", "## its blocks", "## saved state"))
