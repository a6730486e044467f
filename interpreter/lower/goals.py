"""Reading from a game's endings what the players are after, so that a bot can judge a game that is not over."""

from collections.abc import Iterator

from cardwright.dsl.check import terms
from cardwright.dsl.typed import NUMBER, Body, Checked, Effect, Group, If, Term, Var, walk

_OF_THE_END = ("winner", "loser", "game-over")

Measure = tuple[Var, Term]  # a seat, and a number about it


def standing(game: Checked) -> Measure | None:
    """A number that grows as a seat nears a win: the payoff, or else what the first ending that tells goes by."""
    payoff = game.values.get("payoff")
    candidates = [(payoff.me, payoff.term)] if payoff else _goals(game)
    return next((each for each in candidates if _can_be_asked(*each)), None)


def _goals(game: Checked) -> Iterator[Measure]:
    bodies = [game.endings, game.turn, game.after_round, *(phase.body for phase in game.phases)]
    bodies += [action.effect + action.after for action in game.actions]
    for statement in walk(tuple(statement for body in bodies for statement in body)):
        if isinstance(statement, If):
            for verdict in _verdicts(statement.body):
                found = _goal(verdict.args[0], statement.condition)
                if found is not None:
                    yield found if verdict.op == "winner" else (found[0], _minus(found[1]))


def _verdicts(body: Body) -> Iterator[Effect]:
    for statement in body:
        if isinstance(statement, Group):
            yield from _verdicts(statement.body)
        elif isinstance(statement, Effect) and statement.op in ("winner", "loser"):
            yield statement


def _goal(named: Term, condition: Term) -> Measure | None:
    """What brings a seat nearer to being among the `named`."""
    if named.op in ("with_highest", "with_lowest") and named.args[1].type == NUMBER:
        return named.data, named.args[1] if named.op == "with_highest" else _minus(named.args[1])
    nearness = _nearness(condition, named.data) if named.op == "var" else None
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
