"""The rules as they are being written. Lines and columns count from 1, in code points."""

import time
from dataclasses import replace
from functools import lru_cache

from cardwright.dsl import limits
from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.recovery.typos import SECONDS
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import composed
from cardwright.dsl.tools import highlight, overrides
from cardwright.dsl.tools.book import Book, book_of
from cardwright.dsl.tools.editor import Document
from cardwright.dsl.tools.formatter import formatted_file
from cardwright.dsl.tools.symbols import Symbol
from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.session import Session, operation
from cardwright.studio.protocol.wire import file_name
from cardwright.workbench.errors import Refusal

_MOST_COLOURED = 2_000  # lines, in one call
_HURRIED_SECONDS = 0.1


@operation
def check(session: Session, project: Project, hurried: bool = False) -> dict[str, object]:
    """A half-typed word sets off a long search for what was meant. `hurried` cuts that short, and says if it did."""
    began = time.process_time()
    try:
        rules = session.check(project, None, _HURRIED_SECONDS if hurried else SECONDS)
    except RulesError as error:
        cut_short = {"provisional": True} if hurried and time.process_time() - began >= _HURRIED_SECONDS else {}
        return {"valid": False, "title": None, "diagnostics": error.diagnostics, **cut_short}
    pictures = list(dict.fromkeys(card.picture for card in rules.cards.values() if card.picture))
    named = {"pictures": pictures} if pictures else {}
    return {"valid": True, "title": rules.merged.title.text, "diagnostics": rules.warnings, **named}


@operation
def book(session: Session, project: Project) -> Book:
    return book_of(session.rules(project))


@operation
def bases(session: Session, project: Project) -> list[str]:
    """The other rules files that the game is made of, nearest first."""
    return list(dict.fromkeys(file_name(each.name) for each in session.rules(project).merged.source.rules_files()[1:]))


@operation
def colours(session: Session, text: str, first: int, last: int) -> list[list[highlight.Mark]]:
    return list(highlight.marks(_lines(text), max(first, 1), min(last, first + _MOST_COLOURED)))


@operation
def takes_lines(session: Session, text: str) -> bool:
    """Whether the line after the last one of a text would be indented under it."""
    return highlight.takes_lines(_lines(text))


@operation
def complete(session: Session, project: Project, file: str, line: int, column: int) -> dict[str, object]:
    document = _document(project, file)
    start, symbols = document.completions(line, column) if 0 < line <= len(document.texts) else (column, [])
    return {"column": start, "symbols": [_told(each, document) for each in symbols]}


@operation
def explain(session: Session, project: Project, file: str, line: int, column: int) -> dict[str, object] | None:
    document = _document(project, file)
    found = document.symbol_at(line, column) if 0 < line <= len(document.texts) else None
    return found and {"word": found[0], "symbol": _told(found[1], document)}


@operation
def tidy(session: Session, project: Project, file: str) -> str:
    if file not in project.files:
        raise Refusal("Only the game's own files can be tidied.")
    try:
        return formatted_file(project.source(file), project.data(file)).decode()
    except RulesError as error:
        raise Refusal("This file can be tidied once its mistakes are mended.", error.diagnostics) from None


@operation
def inherited(session: Session, project: Project, file: str) -> list[dict[str, object]]:
    """The parts of a file that the game takes from it as they are."""
    return [
        {"what": each.what, "name": each.name, "first": each.numbers[0], "last": each.numbers[-1]}
        for each in _inherited(project.source(), file)
    ]


@operation
def take_over(session: Session, project: Project, file: str, line: int) -> overrides.Copied:
    """The main file, with a copy of the part that starts on a line of another."""
    source = replace(project.source(), text=project.files[project.main])  # with its accents as they were typed
    part = next((each for each in _inherited(source, file) if each.numbers[0] == line), None)
    if part is None:
        raise Refusal("Your game has its own version of this already, or has taken it out.")
    return overrides.copied(source, part)


def _lines(text: str) -> list[str]:
    """As a `Source` has them, so that their columns are those of every other place."""
    text = text[: 2 * limits.FILE_BYTES].removeprefix("\ufeff")
    return split_lines(text if text.isascii() else composed(text))


def _source(project: Project, file: str) -> Source:
    if file in project.files:
        return project.source(file)
    family = Document(project.source()).source.rules_files()
    found = next((each for each in family if file_name(each.name) == file), None)
    if found is None:
        raise Refusal("This file is no part of the game.")
    return found


@lru_cache(2)
def _document(project: Project, file: str) -> Document:
    return Document(_source(project, file))


def _told(symbol: Symbol, document: Document) -> dict[str, object]:
    told = {"name": symbol.name, "kind": symbol.kind, "about": symbol.about, "place": symbol.span}
    return told | {"given": symbol.given, "origin": symbol.origin(document.source.name)}


def _inherited(source: Source, file: str) -> list[overrides.Inherited]:
    return [each for each in overrides.inherited(source) if file_name(each.line.span.file) == file]
