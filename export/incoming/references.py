"""The places where a rules file names other files, and making it name them otherwise."""

from dataclasses import dataclass

from cardwright.dsl.cardlist.layout import read_layout
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.parser import every_line, parse
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.syntax.tree import Name, Text


@dataclass(frozen=True)
class Reference:
    named: Name | Text
    is_list: bool
    sheet: Text | None = None


def references(source: Source) -> list[Reference]:
    """The rules that it builds on, then its card lists. Raises RulesError if the text as a whole cannot be read."""
    lines = [line for line, _ in every_line(parse(source, Report()))]
    named = (line.parts[-1] for line in lines if line.form in ("remix", "use_from"))
    lists = (line for line in lines if line.form == "cards_from")
    return [
        *(Reference(part, False) for part in named if isinstance(part, Name | Text)),
        *(Reference(line.text(0), True, read_layout(line.body, Report()).sheet) for line in lists),
    ]


def rename(lines: list[str], reference: Reference, file: str) -> None:
    """Changes the file's `lines`, and keeps their number. Only a workbook has sheets."""
    span = reference.named.span
    line = lines[span.line - 1]
    lines[span.line - 1] = line[: span.column - 1] + quote(file) + line[span.end - 1 :]
    if reference.sheet and not file.lower().endswith(".xlsx"):
        lines[reference.sheet.span.line - 1] = ""
