"""The lines that say when a rule applies: `when`, `only if` and `during`."""

from cardwright.dsl.check import coercions
from cardwright.dsl.check.context import Context, ExprChecker, Scope, carry_on
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import did_you_mean
from cardwright.dsl.syntax.tree import Line, Name
from cardwright.dsl.typed import build
from cardwright.dsl.typed.ops import BinaryOp, NowOp
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import CONDITION


def of_line(cx: Context, expr: ExprChecker, line: Line, scope: Scope) -> Term:
    """False where the line has a mistake, so that the rest of its rule is checked too."""
    holds = build.FALSE
    if line.form != "during":
        with carry_on():
            term = expr(line.expr(0), scope)
            holds = coercions.fit(cx, term, CONDITION, line.expr(0).span, line.form.replace("_", " "))
        return holds
    for name in line.names(0):
        with carry_on():
            holds = build.binary(BinaryOp.OR, holds, in_phase(cx, name))
    return holds


def of_rule(cx: Context, expr: ExprChecker, rule: Rule, scope: Scope) -> Term:
    """All of a standing rule's `when` and `during` lines."""
    return build.every([of_line(cx, expr, line, scope) for line in rule.lines if line.form in ("when", "during")])


def in_phase(cx: Context, name: Name) -> Term:
    if name.key not in cx.phases:
        fix = did_you_mean(name.text, cx.phases, "the `round:` line lists the phases")
        cx.fail(name.span, "unknown-phase", f'there is no phase called "{name.text}"', fix)
    return build.equal(build.now(NowOp.PHASE), build.number(cx.phases.index(name.key)))
