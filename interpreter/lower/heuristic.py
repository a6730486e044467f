"""Reading from a game's endings what the players are after, so that a bot can judge a game that is not over."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cardwright.dsl.typed import terms
from cardwright.dsl.typed.nodes import NUMBER, Body, Checked, Effect, Group, If, Statement, Term, Var, walk

_OF_THE_END = ("winner", "loser", "game-over")

Measure = tuple[Var, Term]  # a seat, and a number about it


@dataclass(frozen=True)
class Goal:
    standing: Measure  # it grows as the seat nears a win
    race: bool  # the only way to win is to bring it up to a mark


def goal(game: Checked) -> Goal | None:
    """The payoff, or else what the first verdict goes by that has a number to it."""
    payoff = game.values.get("payoff")
    if payoff is not None:
        return Goal((payoff.me, payoff.term), False) if _can_be_asked(payoff.me, payoff.term) else None
    bodies = [game.endings, game.turn, game.after_round, *(phase.body for phase in game.phases)]
    bodies += [action.before + action.effect + action.after for action in game.actions]
    statements = walk(tuple(statement for body in bodies for statement in body))
    ways = {each.span for each in _verdicts(statements) if terms.known(each.args[0]) != 0}
    for statement in (each for each in statements if isinstance(each, If)):
        for verdict in _verdicts(_unconditional(statement.body)):
            named = verdict.args[0]
            found = _measure(named, statement.condition)
            if found is not None and _can_be_asked(*found):
                race = len(ways) == 1 and named.op in ("var", "filter")
                return Goal(found if verdict.op == "winner" else (found[0], _minus(found[1])), race)
    return None


def _verdicts(statements: Iterable[Statement]) -> list[Effect]:
    return [each for each in statements if isinstance(each, Effect) and each.op in ("winner", "loser")]


def _unconditional(body: Body) -> Iterator[Statement]:
    for statement in body:
        yield from _unconditional(statement.body) if isinstance(statement, Group) else (statement,)


def _measure(named: Term, condition: Term) -> Measure | None:
    """What brings a seat nearer to being among the `named`."""
    if named.op in ("with_highest", "with_lowest") and named.args[1].type == NUMBER:
        return named.data, named.args[1] if named.op == "with_highest" else _minus(named.args[1])
    if named.op not in ("var", "filter"):
        return None
    nearness = _nearness(condition if named.op == "var" else named.args[1], named.data)
    return None if nearness is None else (named.data, nearness)


def _nearness(condition: Term, seat: Var) -> Term | None:
    """A number that grows as a condition about a seat comes nearer to holding."""
    if seat not in condition.free:
        return None
    match condition.op, condition.args:
        case "and" | "or", (first, second):
            return _nearness(first, seat) or _nearness(second, seat)
        case "not", (inner,):
            nearness = _nearness(inner, seat)
            return None if nearness is None else _minus(nearness)
        case "any", (among,) if among.type.kind == "cards":
            return terms.make("count", NUMBER, among)
        case "less", (smaller, larger):
            return terms.make("subtract", NUMBER, larger, smaller)
        case "equal", (number, target) if number.op == "count" and terms.known(target) == 0:
            return _minus(number)
    return None


def _minus(term: Term) -> Term:
    return terms.make("subtract", NUMBER, terms.number(0), term)


def _can_be_asked(seat: Var, term: Term) -> bool:
    too_soon = any(part.op == "state" and part.data in _OF_THE_END for part in terms.parts(term))
    return term.free <= {seat} and not too_soon
