"""From text to a syntax tree. Each line is parsed alone, so one mistake never hides another."""

import lark

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Diagnostic, Report, RulesError, Span
from cardwright.dsl.grammar import Stuck, keywords, parse_tokens
from cardwright.dsl.outline import Row, outline
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import did_you_mean, listed
from cardwright.dsl.syntax import Expr, Line, Name, Number, Part, Phrase, Text
from cardwright.dsl.tokens import tokens, unquote

# The start symbol that reads the lines under a line of each form. Other forms take no lines under them.
BODIES = {
    **dict.fromkeys(("game", "remix", "library", "canvas", "fact"), "info"),
    **dict.fromkeys(("block", "use", "needs"), "item"),
    **dict.fromkeys(("procedure", "rule", "extend", "if", "otherwise_if", "otherwise", "for_each", "as"), "step"),
    **dict.fromkeys(("repeat_until", "repeat_times", "act", "once_chosen"), "step"),
    "cards": "card_line",
    "example": "example_step",
}
_KINDS = {"NAME": "a name", "CARD": "a card", "INT": "a number", "STRING": "text in quotation marks", "_OWNS": "'s"}


def parse(source: Source, report: Report) -> tuple[Line, ...]:
    with limits.room_to_nest():
        return tuple(_line(row, "item", report) for row in outline(source.text, source.name, report))


def parse_expression(span: Span, report: Report) -> Expr | None:
    """The expression that fills a span, such as the inside of a sentence's braces."""
    found = [token._replace(column=token.column + span.column - 1) for token in tokens(span.text)]
    line = _line(Row(found, span, 0), "braces", report)
    return None if line.form == "broken" else line.expr(0)


def _line(row: Row, start: str, report: Report) -> Line:
    tree = parse_tokens(row.tokens, start)
    if isinstance(tree, Stuck):
        report.add(_explain(row, tree))
        return Line("broken", (), row.span)
    try:
        parts = tuple(_part(child, row.span, 0) for child in tree.children)
    except RulesError as error:
        report.add(error.diagnostics[0])
        return Line("broken", (), row.span)
    form = str(tree.data)
    if row.children and form not in BODIES:
        problem = f"this line is indented under line {row.span.line}, which takes no lines under it"
        report.error(row.children[0].span, "indentation", problem, "line it up with that line")
        return Line(form, parts, row.span)
    return Line(form, parts, row.span, tuple(_line(child, BODIES[form], report) for child in row.children))


def _part(node: "lark.Tree[lark.Token] | lark.Token | None", line: Span, depth: int) -> Part:
    if node is None:
        return None
    if isinstance(node, lark.Token):
        span = Span(line.file, line.line, node.column or 1, node.end_column or 1, line.source_line)
        if node.type == "STRING":
            return Text(unquote(node.value), span)
        if node.type != "INT":
            return Name(node.value, span)
        if len(node.value) > 20 or int(node.value) > limits.NUMBER:
            raise RulesError([Diagnostic(span, "too-large", f"numbers go up to {limits.NUMBER:,}")])
        return Number(int(node.value), span)
    if node.data in ("name", "number"):
        return _part(node.children[0], line, depth)
    if depth > limits.NESTING:
        fix = "give some of its parts names with `value`"
        raise RulesError([Diagnostic(line, "too-deep", f"this line is nested more than {limits.NESTING} deep", fix)])
    span = Span(line.file, line.line, node.meta.column, node.meta.end_column, line.source_line)
    return Phrase(str(node.data), tuple(_part(child, line, depth + 1) for child in node.children), span)


def _explain(row: Row, stuck: Stuck) -> Diagnostic:
    words = sorted(word for word, terminal in keywords().items() if terminal in stuck.expected)
    wanted = [kind for terminal, kind in _KINDS.items() if terminal in stuck.expected] + [f'"{w}"' for w in words]
    expected = f"it could go on with {listed(wanted, 'or')}" if 0 < len(wanted) <= 6 else ""
    if stuck.index == len(row.tokens):
        return Diagnostic(row.span.part(row.span.end, row.span.end + 1), "syntax", "this line stops short", expected)
    token = row.tokens[stuck.index]
    span = row.span.part(token.column, token.end)
    if token.text in '"“”':
        return Diagnostic(span, "syntax", "this quotation is never closed", 'end it with " on the same line')
    return Diagnostic(span, "syntax", f'"{token.text}" does not fit here', did_you_mean(token.text, words, expected))
