"""The game beneath an imported remix, and the words by which the remix will find it."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from cardwright.dsl.cardlist.files import link_for, read_list
from cardwright.dsl.cardlist.layout import read_layout
from cardwright.dsl.cardlist.write import inert_copy
from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import GAMES, LIST, Source, bundled_games, read
from cardwright.dsl.syntax.parser import every_line, parse
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.syntax.tree import Line, Name, Text
from cardwright.dsl.typed.nodes import Checked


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


def base_for(source: Source, variant: Variant, output: Path) -> Base:
    """Raises RulesError if the game has mistakes."""
    load_rules(source, variant)
    places: dict[Source, tuple[str, Source]] = {}
    companions: dict[Path, str] = {}

    def place(each: Source) -> tuple[str, Source]:
        if each not in places:
            path = each.path or _bundled_twin(each)
            places[each] = (_reference(path, output), each if each.path else read(path)) if path else unpack(each)
        return places[each]

    def unpack(each: Source) -> tuple[str, Source]:
        """Rules out of an exported file get names of our own: those in the file could point anywhere."""
        lines, links = split_lines(each.text), {}
        for named in _references(each):
            if named.text in each.links and each.links[named.text] is not each:
                reference, links[reference] = place(each.links[named.text])
                _rename(lines, named, reference)
        for line in (line for line, _ in every_line(parse(each, Report())) if line.form == "cards_from"):
            links |= unpack_list(each, line, lines)
        path = unused("base", ".rules")
        companions[path] = "\n".join(lines).strip("\n") + "\n"
        return path.name, Source(str(path), companions[path], links=links, folder=output.parent, warnings=each.warnings)

    def unpack_list(each: Source, line: Line, lines: list[str]) -> dict[str, Source]:
        """Makes the rules' `lines` name the list's new place, and gives their link to it."""
        named, sheet = line.text(0), read_layout(line.body, Report()).sheet
        card_list = each.links.get(link_for(named.text, sheet))
        if card_list is None:  # in a library's block that the game does not use
            return {}
        if card_list.path:
            reference = _reference(card_list.path, output)
        else:
            path = unused("cards", ".csv")
            companions[path] = inert_copy(card_list.text)
            reference, card_list = path.name, Source(str(path), companions[path].removeprefix("\ufeff"))
            if sheet:  # it is a file of its own now
                lines[sheet.span.line - 1], sheet = "", None
        _rename(lines, named, reference)
        return {link_for(reference, sheet): card_list}

    def unused(word: str, suffix: str) -> Path:
        count = sum(path.suffix == suffix for path in companions)
        return output.with_name(f"{output.stem}-{word}{f'-{count + 1}' if count else ''}{suffix}")

    reference, placed = place(source)
    return Base(placed, variant, load_rules(placed, variant), reference, companions)


def _rename(lines: list[str], named: Name | Text, reference: str) -> None:
    line, span = lines[named.span.line - 1], named.span
    lines[span.line - 1] = line[: span.column - 1] + quote(reference) + line[span.end - 1 :]


def _references(source: Source) -> list[Name | Text]:
    lines = [line for line, _ in every_line(parse(source, Report())) if line.form in ("remix", "use_from")]
    return [part for line in lines if isinstance(part := line.parts[-1], Name | Text)]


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


def _reference(path: Path, output: Path) -> str:
    real, beside = path.resolve(), output.with_name(path.name)
    bundled = real in (each.resolve() for each in bundled_games().values())
    # A file beside the remix would be taken for the bundled game of its name.
    if bundled and (beside == output or not os.path.exists(beside)):
        return real.stem
    try:
        return Path(os.path.relpath(real, output.parent.resolve())).as_posix()
    except ValueError:  # on another drive
        return real.as_posix()
