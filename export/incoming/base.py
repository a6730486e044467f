"""The game beneath an imported remix, and the words by which the remix will find it."""

from dataclasses import dataclass, field
from pathlib import Path

from cardwright.dsl.files import DISK, Files
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import Source, bundled_games
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.incoming.unpacking import Unpacker


@dataclass(frozen=True)
class Base:
    source: Source
    variant: Variant  # the options that an exported file was made with
    game: Checked
    reference: str  # a bundled game's name, or a path from the remix's folder
    companions: dict[Path, str] = field(default_factory=dict)  # what had no file, and where they are to go

    @property
    def written(self) -> str:
        return self.reference if self.reference in bundled_games() else quote(self.reference)


def base_for(source: Source, variant: Variant, output: Path, files: Files = DISK) -> Base:
    """Raises RulesError if the game has mistakes."""
    load_rules(source, variant)
    unpacker = Unpacker(output, files)
    reference, placed = unpacker.place(source, source.name)
    return Base(placed, variant, load_rules(placed, variant), reference, unpacker.written)
