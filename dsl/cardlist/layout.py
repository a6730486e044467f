"""What the lines under `cards from` say of a list: its sheet, and which column is which."""

from cardwright.dsl.cardlist.grid import letters
from cardwright.dsl.cardlist.headings import KINDS, Kind, read_heading
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.records import record
from cardwright.dsl.spelling import did_you_mean
from cardwright.dsl.syntax.tree import Line, Name, Text

FORMS = ("sheet", "column_is", "column_holds")


@record
class Told:
    """One `column` line."""

    column: Name | Text  # a heading, or a column's letters
    meaning: str | None = None  # a role, `ignored`, or an attribute's word
    kind: Kind | None = None

    @property
    def key(self) -> str:
        return read_heading(self.column.text)[0]

    def has_letters(self, column: int) -> bool:
        return isinstance(self.column, Name) and self.column.text.upper() == letters(column)


@record
class Layout:
    sheet: Text | None = None
    columns: tuple[Told, ...] = ()


def read_layout(lines: tuple[Line, ...], report: Report) -> Layout:
    sheets = [line.text(0) for line in lines if line.form == "sheet"]
    for extra in sheets[1:]:
        report.error(extra.span, "duplicate", "a list is one sheet", "give each sheet a `cards from` line of its own")
    columns = []
    for line in (line for line in lines if line.form in ("column_is", "column_holds")):
        column, word = line.parts[0], line.name(1)
        assert isinstance(column, Name | Text)
        kind = next((kind for kind in KINDS if kind == word.key), None)
        if line.form == "column_is":
            columns.append(Told(column, meaning=word.key))
        elif kind:
            columns.append(Told(column, kind=kind))
        else:
            fix = did_you_mean(word.text, KINDS, "a column holds `numbers`, `words` or `text`")
            report.error(word.span, "unknown-name", f'a column cannot hold "{word.text}"', fix)
    return Layout(next(iter(sheets), None), tuple(columns))
