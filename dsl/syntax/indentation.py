"""From text to rows, nested by indentation."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from cardwright.dsl import limits
from cardwright.dsl.advice import Advice
from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import Report, Span
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.card_words import key_for
from cardwright.dsl.syntax.tokens import Token, tokens

_NO_WIDTH = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\f"))
_TAB = 4


@dataclass(slots=True)
class Row:
    """A line that holds more than a comment, and the rows indented under it."""

    tokens: list[Token]
    span: Span
    indent: int
    file_words: Container[str] = ()  # those with hyphens, folded; and `to` with the name of each procedure
    children: list["Row"] = field(default_factory=list)
    astray: bool = False  # its indentation has been reported, so where it stands is a guess

    def walk(self) -> Iterator["Row"]:
        yield self
        for child in self.children:
            yield from child.walk()


def indent_of(line: str, column: int, tab: int = _TAB) -> int:
    """How far in the token at a column stands, if it is the first of its line."""
    return len(line[: column - 1].translate(_NO_WIDTH).expandtabs(tab))


def outline(text: str, file: str, report: Report) -> list[Row]:
    rows = []
    words: set[str] = set()
    for number, line in enumerate(split_lines(re.sub("[\u00a0\u202f]", " ", text)), 1):
        found = [token for token in tokens(line) if token.kind != "comment"] if line else []
        if found:
            span = Span(file, number, found[0].column, found[-1].end, line)
            rows.append(Row(found, span, indent_of(line, span.column), words))
            if found[0].key == "to" and found[1:]:
                words.add(f"to {found[1].key}")
            elif found[0].key == "card" and found[1:] and found[1].kind == "STRING":
                words.add(key_for(found[1].text[:200]))
            if "-" in line:
                words.update(fold(each.text) for each in found if each.kind != "sign" and "-" in each.text)
    _check_tabs(rows, report)
    steps = Counter(row.indent - above.indent for above, row in pairwise(rows) if row.indent > above.indent)
    step = max(steps, key=lambda size: steps[size], default=_TAB)
    root = Row([], Span(file, 1, 1, 1), -1)
    open_rows = [root]
    for row in rows:
        while open_rows[-1].indent >= row.indent:
            open_rows.pop()
        if len(open_rows) > limits.NESTING + 1:
            fix = "move some of these lines into a procedure"
            report.error(row.span, "too-deep", f"this line is nested more than {limits.NESTING} deep", fix)
            report.stop_if_failed()
        siblings = open_rows[-1].children
        if siblings and siblings[-1].indent != row.indent:
            _line_up(row, open_rows, step, report)
        open_rows[-1].children.append(row)
        open_rows.append(row)
    return root.children


def _line_up(row: Row, open_rows: list[Row], step: int, report: Report) -> None:
    """Report a row that stands between two levels, and put it at the nearer."""
    parent = open_rows[-1]
    odd, model = row, parent.children[-1]
    usual = 0 if len(open_rows) == 1 else parent.indent + step
    if row.indent == usual:
        odd, model = parent.children[0], row
    elif len(open_rows) > 1 and row.indent - parent.indent < model.indent - row.indent:
        model = open_rows.pop()
    if not odd.astray and not model.astray:
        fix = f"line it up with line {model.span.line}"
        if odd.indent - model.indent >= step:
            fix += ", or add the line that it belongs under"
        fix = lining_up(fix, model)
        report.error(odd.span, "indentation", "this line does not line up with the lines around it", fix)
    for each in [row] if odd is row else parent.children:
        each.indent, each.astray = model.indent, True


def lining_up(words: str, model: Row) -> Advice:
    return Advice.of(words, model.span.source_line[: model.span.column - 1], "indent")


def _check_tabs(rows: list[Row], report: Report) -> None:
    """Tabs and spaces may share a file only if it nests alike in every editor."""
    tabbed = ["\t" in row.span.source_line[: row.span.column] for row in rows]
    if not any(tabbed):
        return
    shapes = zip(*(_shape(rows, tab) for tab in (2, _TAB, 8)), strict=True)
    first = next((at for at, shape in enumerate(shapes) if len(set(shape)) > 1), None)
    if first is None:
        return
    tabs_are_rare = 2 * sum(tabbed) <= sum(row.indent > 0 for row in rows)
    rare = [at for at, row in enumerate(rows) if row.indent and tabbed[at] == tabs_are_rare]
    odd = rows[max((at for at in rare if at <= first), default=first)].span
    problem = "this file is indented with both tabs and spaces, so what this line belongs to depends on the editor"
    fix = f"indent it with {'spaces' if tabs_are_rare else 'tabs'} only, like most of the file"
    if tabs_are_rare:
        fix = Advice.of(fix, " " * indent_of(odd.source_line, odd.column), "indent")
    report.error(odd.part(1, odd.column), "mixed-indentation", problem, fix)
    report.stop_if_failed()


def _shape(rows: list[Row], tab: int) -> Iterator[tuple[int, bool]]:
    """For each row, its depth and whether it lines up with a row before it."""
    levels: list[int] = []
    for row in rows:
        indent, closed = indent_of(row.span.source_line, row.span.column, tab), None
        while levels and levels[-1] >= indent:
            closed = levels.pop()
        levels.append(indent)
        yield len(levels), closed == indent
