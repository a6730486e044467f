"""What library files give a game: the lines that `use` brings in, and the defaults for what a block `needs`."""

from collections.abc import Callable
from dataclasses import dataclass, field

from cardwright.blocks import palette
from cardwright.dsl.advice import Advice
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.merge.merged import DEFINITIONS
from cardwright.dsl.source import Source
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.parser import parse
from cardwright.dsl.syntax.tree import Line, Name, Text

# Not a block, but found and carried along as a block's file is: the defaults that all blocks have in common.
SHARED = palette.PaletteBlock("shared", "shared", palette.Group("", "", True))


@dataclass
class LibraryBlock:
    """A block of a library file, which a game may `use` any number of times."""

    file: Source
    title: Text | None
    items: list[Line]
    repeated: list[Line]  # those that still do something when all that the others give is in the game
    used: tuple[int, int] | None = None  # when it last was: the level of remix, and how much had been removed


@dataclass
class Library:
    """Each block is read once."""

    report: Report
    _blocks: dict[tuple[Source, palette.PaletteBlock], LibraryBlock | None] = field(default_factory=dict)

    def block(self, use: Line, kind: palette.PaletteBlock, source: Source) -> LibraryBlock | None:
        """What a `use` line in a source brings in. None if the block is only a label, or is not found."""
        named = next((line.text(0) for line in use.body if line.form == "use_from"), None)
        asked = tree.phrase(use.parts[0]).span
        if not named and kind.was_label and not palette.asks_for_rules(asked.text):
            problem = f'"{kind.display}" is only a label here, though the library now has rules for it'
            words = f"write `use {palette.used(kind)}` to play by them, or `block` in place of `use` to keep the label"
            self.report.warn(asked, "label-only", problem, Advice.of(words, palette.WITH_RULES, "after"))
            return None
        file = source.follow(named.text, named.span) if named else source.library(kind, use.span)
        if file is None:
            problem = f'the library has no rules for "{kind.display}", so it is kept as a label'
            fix = Advice.of("write `block` in place of `use`, and add your own rules", "block", instead_of="use")
            self.report.warn(use.span, "label-only", problem, fix)
            return None
        if (file, kind) not in self._blocks:
            self._blocks[file, kind] = _read(file, kind, self.report)
        if self._blocks[file, kind] is None:
            self.report.error(use.span, "unknown-block", f'{file.name} has no block "{kind.display}"')
        return self._blocks[file, kind]


def _read(file: Source, kind: palette.PaletteBlock, report: Report) -> LibraryBlock | None:
    blocks = [line for line in parse(file, report) if line.form == "block"]
    found = [line for line in blocks if palette.find(tree.phrase(line.parts[0]).span.text) == kind]
    if not found:
        return None
    items = [item for line in found for item in line.body]
    repeated = [item for item in items if item.form not in (*DEFINITIONS, "rule")]
    return LibraryBlock(file, found[0].text(1) if found[0].parts[1] else None, items, repeated)


@dataclass
class Defaults:
    source: Source
    report: Report
    form_of: Callable[[str], str | None]  # what the game defines a name as, so far
    _by_name: dict[str, list[Line]] | None = None  # the `needs` lines of SHARED, once one is wanted

    def of(self, need: Line) -> Line | None:
        """The `needs` line whose default stands: this one if it has one and that fits, else a shared one that fits."""
        if _has_default(need) and self._fits(need):
            return need
        return next(filter(self._fits, self._shared(need)), None)

    def _fits(self, default: Line) -> bool:
        """A default is passed over if it needs a track where the game has none, or a name that nothing could give."""
        return all(self._can_be_met(line) for line in default.body if line.form == "needs")

    def _can_be_met(self, need: Line) -> bool:
        key, default = need.name(0).key, need.parts[3]
        if form := self.form_of(key):
            return form == "track" or need.name(1).key != "track"
        if isinstance(default, Name) and default.key == key:
            return False  # `needs score … = score` takes only the game's own
        return _has_default(need) or bool(self._shared(need))

    def _shared(self, need: Line) -> list[Line]:
        if self._by_name is None:
            self._by_name = {}
            file = self.source.library(SHARED, need.span)
            for line in (item for top in (parse(file, self.report) if file else ()) for item in top.body):
                self._by_name.setdefault(line.name(0).key, []).append(line)
        return self._by_name.get(need.name(0).key, [])


def _has_default(need: Line) -> bool:
    return need.parts[3] is not None or bool(need.body)
