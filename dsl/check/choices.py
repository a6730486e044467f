"""`choose one` and `you may`: a choice among effects, each with a label."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from cardwright.dsl import limits
from cardwright.dsl.check import sentences
from cardwright.dsl.check.context import Scope
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.card_words import pieces
from cardwright.dsl.syntax.tree import Line, Text
from cardwright.dsl.typed import build
from cardwright.dsl.typed.deck import Attribute
from cardwright.dsl.typed.nodes import Body, Choose, If, Option, Pick
from cardwright.dsl.typed.types import PLAYER, Type, Var

VERB = "choose"
_DECLINING = "nothing"
Under = Callable[[Sequence[Line], Scope], Body]


def choose_one(check: Expressions, line: Line, scope: Scope, under: Under) -> Body:
    options = [each for each in line.body if each.form == "option"]
    for each in [each for each in line.body if each.form not in ("option", "broken")][:1]:
        fix = 'start each with a label, such as `"Two coins"`, and indent what it does under that'
        check.cx.report.error(each.span, "misplaced", "under `choose one` go the things to choose from", fix)
    if not line.body:
        check.cx.fail(line.span, "empty", "nothing is indented under this line", "indent the things to choose from")
    if len(options) > limits.OPTIONS:
        check.cx.fail(line.span, "too-large", f"`choose one` offers {limits.OPTIONS} things at most")
    return _choice(check, line, [(each.text(0), each.body) for each in options], scope, under)


def you_may(check: Expressions, lines: Sequence[Line], scope: Scope, under: Under) -> Body:
    """The line, and the `otherwise` after it if there is one. What cannot be done is not asked."""
    line, declined = lines[0], lines[1].body if lines[1:] else ()
    if not line.body:
        check.cx.fail(line.span, "empty", "nothing is indented under this line", "indent what it does")
    return _choice(check, line, [(line.text(0), line.body), (Text(_DECLINING, line.span), declined)], scope, under)


def _choice(
    check: Expressions, line: Line, options: list[tuple[Text, tuple[Line, ...]]], scope: Scope, under: Under
) -> Body:
    cx, span, me = check.cx, line.span, Var("me", PLAYER, exact=True)
    who = check.names.speaker(line, scope)
    texts, labels = [sentences.label(check, text, scope) for text, _ in options], list[str]()
    for text, (written, _) in zip(texts, options, strict=True):
        labels.append("-".join(pieces(text)))
        if not labels[-1] or fold(labels[-1]) in map(fold, labels[:-1]):
            cx.fail(written.span, "duplicate", "each thing to choose needs a label of its own, with a letter or digit")
    count = len(labels)
    type = Type(
        "values", False, Attribute("choice", tuple(labels), tuple(range(count)), (0,) * count, (), written=tuple(texts))
    )
    chosen, nothing = Var("choice", type.holding(one=True)), build.const(0, type)
    offered, effects = [], list[If]()
    for at, (_, lines) in enumerate(options):
        steady = replace(scope, me=build.read(me), chance=False)
        allowed = build.every([check.clause(each, steady) for each in lines if each.form == "only_if"])
        offered.append(build.choice(allowed, build.const(1 << at, type), nothing))
        picked = build.equal(build.read(chosen), build.const(1 << at, type))
        if line.form == "you_may" and at:
            picked = build.negate(effects[0].condition)
            offered[at] = build.choice(build.has_any(offered[0]), offered[at], nothing)
        effects.append(If(picked, under([each for each in lines if each.form != "only_if"], scope), (), span))
    pool = reduce(build.union, offered, nothing)
    assert scope.rule is not None
    option = Option(VERB, scope.rule, me, (Pick("one", chosen, pool, None, None, span),), (), span)
    return Choose(who, option, span), *effects
