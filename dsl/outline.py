"""From text to rows, nested by indentation."""

import re
from dataclasses import dataclass, field

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Report, Span
from cardwright.dsl.tokens import Token, tokens


@dataclass(slots=True)
class Row:
    """A line that holds more than a comment, and the rows indented under it."""

    tokens: list[Token]
    span: Span
    indent: int
    children: list["Row"] = field(default_factory=list)


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text)


def outline(text: str, file: str, report: Report) -> list[Row]:
    root = Row([], Span(file, 1, 1, 1), -1)
    open_rows = [root]
    for number, line in enumerate(split_lines(text), 1):
        found = [token for token in tokens(line) if token.kind != "comment"]
        if not found:
            continue
        margin = line[: found[0].column - 1].replace("\ufeff", "").replace("\u200b", "")
        row = Row(found, Span(file, number, found[0].column, found[-1].end, line), len(margin.expandtabs(4)))
        while open_rows[-1].indent >= row.indent:
            open_rows.pop()
        if len(open_rows) > limits.NESTING + 1:
            report.error(row.span, "too-deep", f"this line is nested more than {limits.NESTING} deep")
            break
        siblings = open_rows[-1].children
        if siblings and siblings[0].indent != row.indent and siblings[-1].indent != row.indent:
            fix = f"line it up with line {siblings[0].span.line}, or with the line that those belong to"
            report.error(row.span, "indentation", "this line does not line up with the lines above it", fix)
        siblings.append(row)
        open_rows.append(row)
    return root.children
