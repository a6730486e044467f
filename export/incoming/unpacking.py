"""Making files again of the rules and card lists that an exported file or a save holds."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from cardwright.dsl.cardlist.files import link_for, read_list
from cardwright.dsl.cardlist.write import inert_copy
from cardwright.dsl.decoding import split_lines
from cardwright.dsl.files import DISK, Files
from cardwright.dsl.source import GAMES, LIST, Source, bundled_games, read
from cardwright.dsl.syntax.tree import Text
from cardwright.export.incoming.references import Reference, references, rename


@dataclass
class Unpacker:
    """The files get names of our own: those that they came under could point anywhere."""

    output: Path  # the rules file that they are to stand beside
    files: Files = DISK
    # From a file's old name, its suffix and the names that are taken. Without it, they are named after the output.
    naming: Callable[[str, str, list[str]], str] | None = None
    written: dict[Path, str] = field(default_factory=dict)
    _places: dict[Source, tuple[str, Source]] = field(default_factory=dict)

    def place(self, source: Source, old_name: str) -> tuple[str, Source]:
        """The words by which the output can name these rules, and the rules that it then finds."""
        if source not in self._places:
            if path := source.path or _bundled_twin(source):
                self._places[source] = self._reference(path), source if source.path else read(path)
            else:
                unpacked = self.unpack(source, old_name)
                self._places[source] = Path(unpacked.name).name, unpacked
        return self._places[source]

    def unpack(self, source: Source, old_name: str | None = None) -> Source:
        """Without an old name, they become the output itself."""
        lines, links = split_lines(source.text), dict[str, Source]()
        for reference in references(source):
            named = reference.named.text
            if reference.is_list:
                links |= self._list(source, reference, lines)
            elif source.links.get(named, source) is not source:
                words, base = self.place(source.links[named], named)
                if self.naming and words in (named, f"{named}.rules"):
                    words = named
                else:
                    rename(lines, reference, words)
                links[words] = base
        path = self.output if old_name is None else self._unused(old_name, ".rules")
        text = self.written[path] = "\n".join(lines).strip("\n") + "\n"
        return Source(str(path), text, links=links, folder=path.parent, warnings=source.warnings, files=self.files)

    def _list(self, owner: Source, reference: Reference, lines: list[str]) -> dict[str, Source]:
        """Makes the rules' `lines` name the list's new place, and gives their link to it."""
        card_list = owner.links.get(link_for(reference.named.text, reference.sheet))
        if card_list is None:  # in a library's block that the game does not use
            return {}
        if card_list.path:
            words, sheet = self._reference(card_list.path), reference.sheet
        else:
            path = self._unused(reference.named.text, ".csv")
            self.written[path] = inert_copy(card_list.text)
            words, sheet, card_list = path.name, None, Source(str(path), self.written[path].removeprefix("\ufeff"))
        rename(lines, reference, words)
        return {link_for(words, sheet): card_list}

    def _unused(self, old_name: str, suffix: str) -> Path:
        if self.naming:
            taken = [path.name for path in (self.output, *self.written)]
            return self.output.with_name(self.naming(old_name, suffix, taken))
        word, count = "base" if suffix == ".rules" else "cards", sum(path.suffix == suffix for path in self.written)
        return self.output.with_name(f"{self.output.stem}-{word}{f'-{count + 1}' if count else ''}{suffix}")

    def _reference(self, path: Path) -> str:
        real, beside = self.files.real(path), self.output.with_name(path.name)
        bundled = real in map(self.files.real, bundled_games().values())
        # A file beside the remix would be taken for the bundled game of its name.
        if bundled and (beside == self.output or not self.files.exists(beside)):
            return real.stem
        try:
            return Path(os.path.relpath(real, self.files.real(self.output.parent))).as_posix()
        except ValueError:  # on another drive
            return real.as_posix()


def _bundled_twin(source: Source, above: tuple[Source, ...] = ()) -> Path | None:
    """The bundled game that has this very text, and that builds on what this builds on."""
    others = [linked for reference, linked in source.links.items() if not reference.startswith(("block:", LIST))]
    bundled_lists = {link_for(path.name, None): path for path in GAMES.glob("*.csv")}
    for link, card_list in (each for each in source.links.items() if each[0].startswith(LIST)):
        path = bundled_lists.get(link)
        if path is None or read_list(path, Text(path.name, source.start)).plain_text != card_list.plain_text:
            return None
    twin = next((path for path in bundled_games().values() if read(path).plain_text == source.plain_text), None)
    above = (*above, source)  # the contents of an edited file may go round in a circle
    return twin if twin and all(each in above or _bundled_twin(each, above) for each in others) else None
