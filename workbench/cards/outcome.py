"""What a change to the cards comes to, and the guard against one that would break the game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NoReturn

from cardwright.dsl.check.game import check
from cardwright.dsl.diagnostics import Diagnostic, Report, RulesError, Span
from cardwright.dsl.merge.merge import merge
from cardwright.workbench.cards.book import Book
from cardwright.workbench.errors import Refusal


@dataclass(frozen=True)
class Outcome:
    book: Book
    label: str  # what was done, to follow "Undo"
    notes: tuple[str, ...] = ()  # what the designer would not expect
    moved: Mapping[str, str | None] = field(default_factory=dict)  # the rows that have another id now, or are gone
    row: str | None = None  # that is new
    column: str | None = None


def refuse_if_broken(before: Book, after: Book, what: str) -> None:
    if (errors := _errors(after)) and not _errors(before):
        raise Refusal(f"{what} would break these rules, so nothing was changed.", errors)


def _errors(book: Book) -> list[Diagnostic]:
    """Without the search for typing slips that loading a game makes, which takes seconds."""
    report = Report()
    try:
        merged = merge(book.source, report)
        check(merged, merged.players.fewest, report)
    except RulesError as error:
        return [each for each in error.diagnostics if each.severity == "error"]
    return []


def refuse_at(message: str, places: Iterable[Span]) -> NoReturn:
    lines = {(span.file, span.line): span for span in places}
    raise Refusal(message, [Diagnostic(span, "unknown-name", span.source_line.strip()) for span in lines.values()])
