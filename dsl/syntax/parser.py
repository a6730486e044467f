"""From text to a syntax tree. Each line is parsed alone, so one mistake never hides another."""

from collections.abc import Iterator
from functools import lru_cache
from weakref import WeakKeyDictionary

import lark

from cardwright.dsl import limits
from cardwright.dsl.decoding import refuse_if_large
from cardwright.dsl.diagnostics import Diagnostic, Report, RulesError, Span, refusal
from cardwright.dsl.records import record
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.indentation import Row, lining_up, outline
from cardwright.dsl.syntax.keywords import PHRASEBOOK
from cardwright.dsl.syntax.lalr import TOO_DEEP, Stuck, Tree
from cardwright.dsl.syntax.line_errors import explain, explain_label, explain_opener, home
from cardwright.dsl.syntax.tokens import tokens, unquote
from cardwright.dsl.syntax.tree import Expr, Line, Name, Number, Part, Phrase, Text


@record
class _Parsed:
    text: str
    lines: tuple[Line, ...] | None  # None if the text as a whole cannot be read
    report: Report


# A file is asked for again for each number of players, and for each repair that is tried in a file above it.
_PARSED: WeakKeyDictionary[Source, _Parsed] = WeakKeyDictionary()


def parse(source: Source, report: Report) -> tuple[Line, ...]:
    """Raises RulesError only when the text as a whole cannot be read."""
    refuse_if_large(len(source.text), source.start)
    parsed = _PARSED.get(source)
    if parsed is None or parsed.text != source.text:
        parsed = _PARSED[source] = (_parse_bundled if source.is_bundled else _parse)(source.name, source.text)
    report.add_all(parsed.report)
    if parsed.lines is None:
        raise RulesError(report.diagnostics)
    return parsed.lines


def _parse(name: str, text: str) -> _Parsed:
    report = Report()
    try:
        with limits.room_to_nest():
            return _Parsed(text, _lines(outline(text, name, report), "item", report), report)
    except RulesError:
        return _Parsed(text, None, report)


# Each new version of a game reads its base and its library blocks afresh.
_parse_bundled = lru_cache(maxsize=128)(_parse)


def parse_expression(span: Span, report: Report) -> Expr | None:
    """The expression that fills a span, such as the inside of a sentence's braces."""
    found = [token._replace(column=token.column + span.column - 1) for token in tokens(span.text)]
    if not found:
        report.error(span, "brace", "braces hold the name of a setting", "for a plain brace, write {{")
        return None
    line = _lines([Row(found, span, 0)], "braces", report)[0]
    return None if line.form == "broken" else line.expr(0)


def every_line(lines: tuple[Line, ...], depth: int = 0) -> Iterator[tuple[Line, int]]:
    """In the order written, each with its depth."""
    for line in lines:
        yield line, depth
        yield from every_line(line.body, depth + 1)


def _lines(rows: list[Row], start: str, report: Report, under: str = "") -> tuple[Line, ...]:
    found: list[Line] = []
    in_quotation = after_stray = False
    for row in rows:
        unclosed = row.tokens[-1].kind == "unclosed"
        # The line that ends a quotation which the line above left open is the same mistake.
        runs_on = in_quotation and unclosed and len(row.tokens[-1].text.rstrip()) == 1
        in_quotation = unclosed and not runs_on
        # So are the lines that are out of place together with the one above.
        row.astray |= after_stray and isinstance(GRAMMAR.read(row.tokens, start), Stuck)
        form, parts = ("broken", ()) if runs_on else _read(row, start, report, under)
        after_stray = form == "broken" and len(row.tokens) <= limits.NESTING and home(row.tokens) is not None
        if form == "broken":
            report.unread += [each.span for each in row.walk()]
            _read_anywhere(row.children, report)
        body = _lines(row.children, GRAMMAR.bodies[form], report, form) if form in GRAMMAR.bodies else ()
        found.append(Line(form, parts, row.span, body))
        if row.children and form not in GRAMMAR.bodies and form != "broken":
            found += _overhang(row, start, report)
    return tuple(found)


def _read(row: Row, start: str, report: Report, under: str = "") -> tuple[str, tuple[Part, ...]]:
    if _plainly_too_deep(row):
        report.add(_too_deep(row.span))
        return "broken", ()
    tree: Tree | Stuck | None = GRAMMAR.read(row.tokens, start, bool(row.children))
    explained = None
    opens = isinstance(tree, lark.Tree) and tree.data in GRAMMAR.bodies
    if under == "choose_one" and row.children and not opens and row.tokens[0].kind not in ("STRING", "unclosed"):
        explained = explain_label(row)
    elif isinstance(tree, Stuck):
        explained = explain(row, start, tree)
    elif tree and tree.data in ("call", "traits", "when") and row.children:
        explained = explain_opener(row, start, str(tree.data))
    if explained:
        tree = explained.tree
        report.unread.append(row.span)
        for diagnostic in explained.diagnostics:
            if not (row.astray and diagnostic.code == "misplaced"):
                report.add(diagnostic)
    if not isinstance(tree, lark.Tree):
        return "broken", ()
    try:
        return str(tree.data), tuple(_part(child, row.span, 0) for child in tree.children)
    except RulesError as error:
        report.add(error.diagnostics[0])
        return "broken", ()


def _plainly_too_deep(row: Row) -> bool:
    """Too many brackets, or an endless chain such as `1 + 1 + …`: these are refused without building their tree."""
    runs = [0]  # for each open bracket, the tokens since the last comma
    for token in row.tokens if len(row.tokens) > limits.NESTING else ():
        key = token.key
        runs[-1] = 0 if key == "," else runs[-1] + 1
        if key == "(":
            runs.append(0)
        elif key == ")" and len(runs) > 1:
            runs.pop()
        if len(runs) > limits.NESTING + 1 or runs[-1] > limits.NESTING**2:
            return True
    return False


def _too_deep(line: Span) -> Diagnostic:
    fix = "give some of its parts names with `value`"
    return Diagnostic(line, "too-deep", f"this line is nested more than {limits.NESTING} deep", fix)


def _read_anywhere(rows: list[Row], report: Report) -> None:
    """Find the mistakes in lines under a broken one, where there is no knowing what kind of line is due."""
    for row in rows:
        starts = [start for start, word in PHRASEBOOK if word == row.tokens[0].key]
        if len(starts) == 1 and home(row.tokens) is None:
            _read(row, starts[0], report)
        _read_anywhere(row.children, report)


def _overhang(row: Row, start: str, report: Report) -> tuple[Line, ...]:
    """Lines under one that takes none are read as if they followed it."""
    first = row.children[0]
    if not (row.astray or first.astray):
        problem = f"this line is indented under line {row.span.line}, which takes no lines under it"
        report.error(first.span, "indentation", problem, lining_up("line it up with that line", row))
    for child in row.children:
        child.astray = True
    return _lines(row.children, start, report)


def _part(node: Tree | lark.Token | None, line: Span, depth: int) -> Part:
    if node is None:
        return None
    if isinstance(node, lark.Token):
        span = Span(line.file, line.line, node.column or 1, node.end_column or 1, line.source_line)
        if node.type == "STRING":
            return Text(unquote(node.value), span)
        if node.type != "INT":
            return Name(node.value, span)
        if len(node.value) > 20 or int(node.value) > limits.NUMBER:
            raise refusal(span, "too-large", f"numbers go up to {limits.NUMBER:,}")
        return Number(int(node.value), span)
    if node.data in ("name", "number"):
        return _part(node.children[0], line, depth)
    if depth > limits.NESTING or node.data == TOO_DEEP:
        raise RulesError([_too_deep(line)])
    span = Span(line.file, line.line, node.meta.column, node.meta.end_column, line.source_line)
    return Phrase(str(node.data), tuple(_part(child, line, depth + 1) for child in node.children), span)
