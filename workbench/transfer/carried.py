"""The rules that a save or an exported file carries, as files that can be edited."""

from dataclasses import replace
from pathlib import Path

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.files import HeldFiles
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import bundled_games
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.incoming.unpacking import Unpacker
from cardwright.export.incoming.variant_text import option_lines, players_lines
from cardwright.interpreter.runtime.errors import SaveError
from cardwright.workbench.transfer.game_files import GameFiles, as_held
from cardwright.workbench.transfer.names import own_name, plain_name


def unpacked(game: Checked, variant: Variant, name: str) -> GameFiles:
    """The text is the only source, so the options that the game was loaded with become the lines of a remix."""
    source, output = game.merged.source, Path(own_name(name))
    unpacker = Unpacker(output, HeldFiles({}), _naming)
    if variant == Variant():
        unpacker.unpack(source)
    else:
        reference, _ = unpacker.place(source, name)
        written = reference if reference in bundled_games() else quote(reference)
        head = [f"remix {quote(game.merged.title.text)} of {written}", *(f"    {x}" for x in players_lines(variant))]
        paragraphs = (["language 1"], head, option_lines(variant, game))
        unpacker.written[output] = "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"
    return GameFiles(output.name, as_held(unpacker.written))


def _naming(old_name: str, suffix: str, taken: list[str]) -> str:
    name = plain_name(old_name, suffix)
    # Under a bundled game's name, it would hide that game from the other files.
    if suffix == ".rules" and (Path(name).stem.lower() in bundled_games() or name in taken):
        name = f"{Path(name).stem}-base"
    return plain_name(name, suffix, taken)


def open_save(text: str) -> tuple[GameFiles, str]:
    """A save's rules, and a save of the same game that holds them as they now stand. Raises SaveError."""
    from cardwright.interpreter.save_format import saved_files  # slow to import
    from cardwright.interpreter.saves import read_save, replay

    saved = read_save(text)
    try:
        # How many played is the save's to say, and no rule of the game.
        game = unpacked(
            load_rules(saved.source(), saved.variant), replace(saved.variant, players=None), saved.files[0].name
        )
        source = load_rules(game.source(), Variant(saved.players)).merged.source
    except RulesError as error:
        first = error.diagnostics[0]
        raise SaveError(f"this save is damaged in its rules, at line {first.line}: {first.problem}") from None
    notes = {key: note for key, note in saved.notes.items() if key != "file"}
    moved = saved.model_copy(update={"files": saved_files(source), "settings": {}, "without": [], "notes": notes})
    try:
        replay(moved)
    except SaveError:  # damaged; or else its copies of library blocks play otherwise than ours
        replay(saved)
        return game, text
    return game, moved.text()
