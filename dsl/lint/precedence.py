"""Warnings of sets that are joined in another order than they seem to be."""

from cardwright.dsl.diagnostics import Report
from cardwright.dsl.merge.merged import Merged
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Expr, Line, Part, Phrase

_JOINS = {"in": "in", "except": "except", "plus": "plus", "with_highest": "with", "with_lowest": "with"}
_TAKES = ("random", "top", "bottom")


def warn_of_precedence(merged: Merged, report: Report) -> None:
    lines = [line for rule in merged.rules for line in rule.lines] + list(merged.examples)
    lines += [definition.line for definition in merged.definitions.values()]
    waiting: list[tuple[Line | Part, str]] = [(line, "") for line in lines]
    while waiting:
        node, user = waiting.pop()
        if isinstance(node, Phrase) and node.form in _JOINS:
            row: list[tuple[Expr, Phrase | None]] = []
            _flatten(node, row)
            _taken_first(node, row, user, report)
            _two_places(node, report)
            waiting += [(operand, "") for operand, _ in row]
        elif isinstance(node, Phrase | Line):
            waiting += [(part, node.form) for part in node.parts + (node.body if isinstance(node, Line) else ())]


def _sides(join: Phrase) -> tuple[tuple[Expr, bool], tuple[Expr, bool]]:
    """The two sides of a join, each with whether it stands in brackets."""
    left, right = map(tree.expr, join.parts)
    between = join.span.part(left.span.end, right.span.column).text
    return (left, ")" in between), (right, "(" in between)


def _flatten(join: Phrase, row: list[tuple[Expr, Phrase | None]], after: Phrase | None = None) -> None:
    """A run of joins as it is written. Each operand has the join that follows it, unless it is last or in brackets."""
    for (side, bracketed), following in zip(_sides(join), (join, after), strict=True):
        if isinstance(side, Phrase) and side.form in _JOINS and not bracketed:
            _flatten(side, row, following)
        else:
            row.append((side, None if bracketed else following))


def _taken_first(whole: Phrase, row: list[tuple[Expr, Phrase | None]], user: str, report: Report) -> None:
    for at, (take, join) in enumerate(row):
        if join is None or not isinstance(take, Phrase) or take.form not in _TAKES:
            continue
        word, following = _JOINS[join.form], row[at + 1][0]
        if take.form == "random":
            if word == "plus" and isinstance(following, Phrase) and following.form in _TAKES:
                continue
        # The top of a pile can only be of a zone, and `count of top 3 of deck in hearts` reads as it means.
        elif word in ("plus", "with") or user in ("count", "any", "no"):
            continue
        source = tree.expr(take.parts[1]).span
        taking = take.span.part(take.span.column, source.column).text.rstrip("( ")
        rest = take.span.part(take.span.column + len(taking), whole.span.end).text.strip()
        fix = f"if that is meant, write `({take.span.text})`"
        if at == 0 and take.form == "random":
            fix = f"write `{taking} ({rest})`; {fix}"
        elif take.form == "random":
            fix = f"put brackets round all that is drawn from; {fix}"
        elif at == 0:
            fix = f"to search the whole pile, write `for each one in {rest}`, which starts at the top; {fix}"
        problem = f"`{taking}` takes its pick first, and `{word}` applies only afterwards"
        report.warn(take.span.part(take.span.column, whole.span.end), "precedence", problem, fix)


def _two_places(whole: Phrase, report: Report) -> None:
    """`King in my hand plus Queen in pile` joins the hand and the Queens."""
    (inner, bracketed), (last, _) = _sides(whole)
    if whole.form != "in" or bracketed or not isinstance(inner, Phrase) or inner.form != "in":
        return
    _, (middle, bracketed) = _sides(inner)
    if bracketed or not isinstance(middle, Phrase) or middle.form != "plus":
        return
    left, right = (side.span for side, _ in _sides(middle))
    between = whole.span.part(left.end, right.column).text
    start = left.end + between.casefold().index("plus")
    first, second = whole.span.part(whole.span.column, start), whole.span.part(start + len("plus"), whole.span.end)
    problem = f"`plus` joins {left.text} and {right.text} first, and all of it then has to be in {last.span.text}"
    fix = f"write `({first.text.strip()}) plus ({second.text.strip()})`; if that is meant, write `({middle.span.text})`"
    report.warn(whole.span, "precedence", problem, fix)
