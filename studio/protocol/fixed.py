"""Answers that never change. The page fetches each from `data/`, so it has them before Python has loaded."""

from collections.abc import Callable
from functools import partial

from cardwright.blocks import palette
from cardwright.dsl.source import GAMES, bundled_games
from cardwright.studio.protocol import help, start
from cardwright.workbench.remix.canvas import offers


def documents() -> dict[str, Callable[[], object]]:
    bundled = [*GAMES.glob("*.rules"), *GAMES.glob("*.csv"), *palette.FOLDER.glob("*.rules")]
    return {
        "gallery": start.gallery,
        "help": help.menu,
        **{f"help/{name}": partial(help.page, name) for name in help.PAGES},
        "palette": offers,
        "new-game": start.new_game,
        **{f"games/{name}": partial(start.openings, name) for name in bundled_games()},
        **{f"files/{path.parent.name}/{path.name}": partial(path.read_text, "utf-8") for path in sorted(bundled)},
    }
