"""`end the turn` and `take actions`. Both are made of a track that no table shows."""

from dataclasses import replace

from cardwright.dsl.check.context import Context, Scope
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.typed import build
from cardwright.dsl.typed.effects import Assign, Store
from cardwright.dsl.typed.nodes import Act, Body, ForEach, Group, If, Let, Repeat, Statement, walk
from cardwright.dsl.typed.ops import BinaryOp
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import CONDITION, Var

FORMS = ("end_turn", "take_actions")
_ENDED = "turn ended"


def declare(cx: Context) -> None:
    cx.add_hidden_track(_ENDED, "shared", CONDITION, cx.merged.title.span)


def note(cx: Context, ended: bool, span: Span) -> Body:
    return (Store(cx.tracks[_ENDED], None, build.TRUE if ended else build.FALSE, span),) if _ENDED in cx.tracks else ()


def take_actions(cx: Context, act: Act, scope: Scope) -> Body:
    """Until a rule ends the turn, or there is no move. Outside a turn, ending it ends just these actions."""
    stuck, span = Var("stuck", CONDITION), act.span
    asked = replace(act, otherwise=(Assign(stuck, build.TRUE, span),))
    afresh = () if scope.rule and scope.rule.kind == "turn" else note(cx, False, span)
    loop = Repeat(_or_ended(cx, build.read(stuck)), (asked,), span)
    return (Group((*afresh, Let(stuck, build.FALSE, span), loop, *afresh), span),)


def until_ended(cx: Context, turn: Body) -> Body:
    """The lines of a turn, such that it asks for no action once it has been ended."""
    return tuple(_until_ended(cx, statement) for statement in turn) if _ENDED in cx.tracks else turn


def _until_ended(cx: Context, statement: Statement) -> Statement:
    match statement:
        case Act():
            return If(build.negate(build.stored(cx.tracks[_ENDED])), (statement,), (), statement.span)
        case If():
            return replace(
                statement, body=until_ended(cx, statement.body), otherwise=until_ended(cx, statement.otherwise)
            )
        case Repeat(limit, body) if limit.type == CONDITION and any(isinstance(each, Act) for each in walk(body)):
            return replace(statement, limit=_or_ended(cx, limit), body=until_ended(cx, body))
        case Repeat() | ForEach() | Group():
            return replace(statement, body=until_ended(cx, statement.body))
    return statement


def _or_ended(cx: Context, condition: Term) -> Term:
    return build.binary(BinaryOp.OR, build.stored(cx.tracks[_ENDED]), condition)
