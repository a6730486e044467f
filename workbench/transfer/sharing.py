"""A game's files as they leave: in a link, or as a download."""

import codecs
from pathlib import Path

from cardwright.dsl import limits
from cardwright.dsl.cardlist.cells import could_run
from cardwright.dsl.cardlist.grid import read_grid
from cardwright.dsl.cardlist.write import inert_copy
from cardwright.dsl.diagnostics import RulesError
from cardwright.workbench.errors import Refusal
from cardwright.workbench.transfer.archive import write_zip
from cardwright.workbench.transfer.game_files import GameFiles
from cardwright.workbench.transfer.gather import files_of, flattened, game_of
from cardwright.workbench.transfer.link import damaged, read_link, write_link


def download_of(game: GameFiles) -> tuple[str, bytes]:
    """The name and the bytes of its one file, or of a zip of them all."""
    if len(game.files) == 1:
        return game.main, game.files[game.main]
    # A zip has no place for a file above the game's own folder.
    inside = game if all(".." not in Path(name).parts for name in game.files) else flattened(game)
    files = {name: _for_excel(name, data) for name, data in inside.in_order().items()}
    return f"{Path(game.main).stem}.zip", write_zip(files)


def _for_excel(name: str, data: bytes) -> bytes:
    """Without a byte order mark, Excel takes a card list to be in an older encoding."""
    needs_mark = name.lower().endswith((".csv", ".tsv")) and not data.isascii()
    return codecs.BOM_UTF8 + data.removeprefix(codecs.BOM_UTF8) if needs_mark else data


def link_for_game(game: GameFiles) -> tuple[str, list[str]]:
    """What follows `#play=`, and the names of the files in it: only those that the game uses. Raises Refusal."""
    used = flattened(game).in_order()
    return write_link(used), list(used)


def game_in_link(payload: str) -> GameFiles:
    """Raises Refusal."""
    try:
        files = files_of(read_link(payload))
    except UnicodeDecodeError:
        damaged()
    if files[0].kind != "rules":
        damaged()
    if any(len(file.data) > limits.FILE_BYTES for file in files):
        raise Refusal("A file in this link is larger than 1 MB, the most that a file of a game may be.")
    game = game_of(files[0], files).files
    return GameFiles(game.main, {name: _inert(name, data) for name, data in game.files.items()})


def _inert(name: str, data: bytes) -> bytes:
    """A stranger's list may be downloaded, and opened in a spreadsheet."""
    if not name.lower().endswith((".csv", ".tsv")):
        return data
    try:
        rows = read_grid(data.decode(), name).rows
    except RulesError as error:
        raise Refusal(f"The card list in this link cannot be read: {error.diagnostics[0].message}.") from None
    runs = any(could_run(cell) for row in rows for cell in row.cells.values())
    return inert_copy(data.decode()).removeprefix("\ufeff").encode() if runs else data
