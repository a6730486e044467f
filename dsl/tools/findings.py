"""Which of a game's diagnostics an editor shows in one of its files, and on which line."""

from collections.abc import Iterable
from pathlib import PurePath

from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.tree import Line


def of_concern(found: Iterable[Diagnostic], source: Source) -> list[Diagnostic]:
    """Warnings about the design of a game that this file only builds on are for that game's author."""
    lists = {each.name for each in source.lists()}
    return [
        each
        for each in found
        if each.file == source.name or each.severity == "error" or each.code == "encoding" or each.file in lists
    ]


def naming_line(file: str, source: Source, lines: tuple[Line, ...]) -> Span:
    """Where a mistake in another file shows: that of a card list on its `cards from` line, any other on the header."""
    lists = (line for line in lines if line.form == "cards_from")
    header = next((line.span for line in lines if line.form in ("game", "remix")), source.start)
    return next((line.span for line in lists if PurePath(line.text(0).text).name == PurePath(file).name), header)


def from_afar(found: Diagnostic) -> str:
    """The message, as it reads on that line."""
    return f"in {PurePath(found.file).name}, {'' if found.span.cell else f'line {found.line}: '}{found.message}"
