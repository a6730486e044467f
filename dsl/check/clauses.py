"""Which lines each kind of rule may have, and the effects of the rules that are not moves."""

from cardwright.dsl.check.context import Context, Scope
from cardwright.dsl.check.statements import CLAUSES, Statements
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import did_you_mean
from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.typed import build
from cardwright.dsl.typed.nodes import Body, Group, If, Settle
from cardwright.dsl.typed.terms import Read, Term

_TIMED = ("says", "when", "during")
_MOVE = ("says", "play", "pick", "only_if", "during")
ALLOWED = {
    "setup": ("says", "when"),
    "phase": ("says", "when"),
    "turn": _TIMED,
    "ending": _TIMED,
    "before": _TIMED,
    "after": _TIMED,
    "action": _MOVE,
    "reaction": (*_MOVE, "when", "answers", "ask"),
    "rule": (*_TIMED, "forbid", "show", "change", "change_of", "count_as"),
    "played": ("says", "pick", "only_if", "when"),
    **dict.fromkeys(("whenever", "enters", "leaves"), _TIMED),
}
_OPENINGS = {"played": "after this is played", "enters": "after this enters", "leaves": "after this leaves"}
_FIXES = {
    "when": "an action's condition is written `only if`",
    "only_if": "here a condition is written `when`",
    "play": "only an action or a reaction plays a card",
    "pick": "among effects, use `choose`",
    "show": "to show cards once, use `reveal`",
    **dict.fromkeys(("answers", "ask"), "start the rule with `reaction`"),
    **dict.fromkeys(("forbid", "change", "change_of", "count_as"), 'put it in a `rule "Title"` of its own'),
}
_OF_ABILITIES = dict.fromkeys(
    ("forbid", "change", "change_of", "count_as"),
    "it lasts while a card lies somewhere: put it under `while this is in my board`",
)


def check_shape(cx: Context, rule: Rule) -> None:
    if rule.ability and rule.kind != "action" and not rule.lines:
        cx.report.error(rule.span, "empty", "nothing is indented under this line", "indent what it does")
    fixes = _FIXES | (_OF_ABILITIES if rule.ability else {})
    for line in rule.lines:
        if line.form in CLAUSES and line.form not in ALLOWED[rule.kind]:
            written = line.form.removesuffix("_of").removesuffix("_as").replace("_", " ")
            problem = f"`{written}` does not belong under `{_OPENINGS.get(rule.kind, rule.kind)}`"
            cx.report.error(line.span, "misplaced", problem, fixes.get(line.form, ""))
        elif rule.kind == "rule" and line.form not in (*CLAUSES, "broken"):
            word = line.span.text.split()[0]
            effects = "effects go in an action, or under `before` or `after`"
            if rule.ability:
                effects = "effects need a moment, such as `before my turn while this is in my board`"
            fix = did_you_mean(word, ALLOWED["rule"], effects)
            cx.report.error(
                line.span, "misplaced", "a standing rule can only `forbid`, `show`, `change` or `count`", fix
            )


def lines_of(rule: Rule, *forms: str) -> list[Line]:
    return [line for line in rule.lines if line.form in forms and line.form in ALLOWED[rule.kind]]


def holds(statements: Statements, rule: Rule, scope: Scope) -> Term:
    found = build.every([statements.check.clause(line, scope) for line in lines_of(rule, "when", "during")])
    if rule.kind == "whenever":
        statements.cx.checks[rule] = found
    return found


def effect(statements: Statements, rule: Rule, scope: Scope) -> Body:
    lines = [line for line in rule.lines if line.form not in CLAUSES]
    this = scope.names.get("this") if rule.ability else None
    return (Group(statements.body(lines, scope), rule.span, rule, this=this.var if isinstance(this, Read) else None),)


def timed(statements: Statements, rule: Rule, me: Term | None, names: dict[str, Term | None] | None = None) -> Body:
    """A rule that runs at its moment, if its conditions hold then."""
    scope = Scope(me, dict(names or {}), rule)
    after = () if rule.kind == "setup" else settle(statements.cx, rule.span)
    return (If(holds(statements, rule, scope), effect(statements, rule, scope) + after, (), rule.span),)


def settle(cx: Context, span: Span) -> Body:
    return (Settle(span),) if cx.settles else ()
