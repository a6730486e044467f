"""Asking which phase it is, as `during bidding` and `phase is bidding` do."""

from cardwright.dsl.check.context import Context
from cardwright.dsl.spelling import did_you_mean
from cardwright.dsl.syntax.tree import Name
from cardwright.dsl.typed import build
from cardwright.dsl.typed.ops import NowOp
from cardwright.dsl.typed.terms import Term


def now(cx: Context, name: Name) -> Term:
    if name.key not in cx.phases:
        fix = did_you_mean(name.text, cx.phases, "the `round:` line lists the phases")
        cx.fail(name.span, "unknown-phase", f'there is no phase called "{name.text}"', fix)
    return build.equal(build.now(NowOp.PHASE), build.number(cx.phases.index(name.key)))
