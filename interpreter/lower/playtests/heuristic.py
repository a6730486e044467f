"""Reading from a game's endings what the players are after, so that a bot can judge a game that is not over."""

from collections.abc import Iterable, Iterator

from cardwright.dsl.records import record
from cardwright.dsl.typed import build, ops, terms
from cardwright.dsl.typed.effects import Verdict
from cardwright.dsl.typed.nodes import Body, Checked, Group, If, Statement, walk
from cardwright.dsl.typed.ops import BinaryOp, NowOp, OverOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Const, Now, Over, Read, Term, Unary
from cardwright.dsl.typed.types import Var

_OF_THE_END = (NowOp.WINNERS, NowOp.LOSERS, NowOp.GAME_OVER)

Standing = tuple[Var, Term]  # a seat, and a number about it


@record
class Goal:
    standing: Standing  # it grows as the seat nears a win
    race: bool  # the only way to win is to bring it up to a mark


def goal(game: Checked) -> Goal | None:
    """The payoff, or else what the first verdict goes by that has a number to it."""
    payoff = game.values.get("payoff")
    if payoff is not None:
        return Goal((payoff.me, payoff.term), False) if can_be_asked(payoff.me, payoff.term) else None
    bodies = [game.endings, game.turn, game.after_round, *(phase.body for phase in game.phases)]
    bodies += [action.whole for action in game.actions]
    statements = walk(tuple(statement for body in bodies for statement in body))
    ways = {each.span for each in _verdicts(statements) if terms.known(each.players) != 0}
    for statement in (each for each in statements if isinstance(each, If)):
        for verdict in _verdicts(_unconditional(statement.body)):
            named = _before_ties(verdict.players)
            found = _measure(named, statement.condition)
            if found is not None and can_be_asked(*found):
                race = len(ways) == 1 and named.declared in (ops.READ, OverOp.FILTER.value)
                return Goal(found if verdict.wins else (found[0], _minus(found[1])), race)
    return None


def _verdicts(statements: Iterable[Statement]) -> list[Verdict]:
    return [each for each in statements if isinstance(each, Verdict)]


def _before_ties(named: Term) -> Term:
    """Of `(those who have arrived) with highest score`, it is arriving that counts."""
    match named:
        case Over(OverOp.WITH_HIGHEST, among=Over(OverOp.FILTER, seat, _, test) as arrived) if _nearness(test, seat):
            return arrived
    return named


def _unconditional(body: Body) -> Iterator[Statement]:
    for statement in body:
        yield from _unconditional(statement.body) if isinstance(statement, Group) else (statement,)


def _measure(named: Term, condition: Term) -> Standing | None:
    """What brings a seat nearer to being among the `named`."""
    match named:
        case Over(OverOp.WITH_HIGHEST, seat, _, number):
            return seat, number
        case Over(OverOp.WITH_LOWEST, seat, _, number):
            return seat, _minus(number)
        case Read(seat):
            nearness = _nearness(condition, seat)
        case Over(OverOp.FILTER, seat, _, test):
            nearness = _nearness(test, seat)
        case _:
            return None
    return None if nearness is None else (seat, nearness)


def _nearness(condition: Term, seat: Var) -> Term | None:
    """A number that grows as a condition about a seat comes nearer to holding."""
    if seat not in condition.free:
        return None
    match condition:
        case Binary(BinaryOp.AND | BinaryOp.OR, first, second):
            return _nearness(first, seat) or _nearness(second, seat)
        case Unary(UnaryOp.NOT, inner):
            nearness = _nearness(inner, seat)
            return None if nearness is None else _minus(nearness)
        case Unary(UnaryOp.ANY, among) if among.type.kind == "cards":
            return build.unary(UnaryOp.COUNT, among)
        case Binary(BinaryOp.LESS, smaller, larger):
            return build.binary(BinaryOp.SUBTRACT, larger, smaller)
        case Binary(BinaryOp.EQUAL, Unary(UnaryOp.COUNT) as number, Const(0)):
            return _minus(number)
    return None


def _minus(term: Term) -> Term:
    return build.binary(BinaryOp.SUBTRACT, build.number(0), term)


def can_be_asked(seat: Var, term: Term) -> bool:
    too_soon = any(isinstance(part, Now) and part.op in _OF_THE_END for part in terms.parts(term))
    return term.free <= {seat} and not too_soon
