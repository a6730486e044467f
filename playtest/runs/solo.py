"""A game for one player that ends with a count of points.

Its player always wins, so wins say nothing, and a bot that plays to win has nothing to try for. In a playtest, and for
the bots and hints of a table, its score therefore stands in for the `payoff` that its rules lack.
"""

from dataclasses import replace
from typing import Literal

from cardwright.dsl.typed import build
from cardwright.dsl.typed.effects import Eliminate, Verdict
from cardwright.dsl.typed.nodes import Checked, Value
from cardwright.dsl.typed.ops import BinaryOp, OverOp
from cardwright.dsl.typed.terms import Const, Over, Term
from cardwright.dsl.typed.types import CARD, Var
from cardwright.interpreter.lower.playtests.heuristic import can_be_asked

PayoffIs = Literal["score", "minus score"]


def payoff_is(rules: Checked) -> PayoffIs | None:
    """What stands in for the payoff. None for any other kind of game."""
    ranking = _ranking(rules)
    return None if ranking is None else "score" if ranking.op is OverOp.WITH_HIGHEST else "minus score"


def with_score_as_payoff(rules: Checked) -> Checked:
    """Any other kind of game is given back as it is."""
    ranking = _ranking(rules)
    if ranking is None:
        return rules
    score = ranking.body
    term = score if ranking.op is OverOp.WITH_HIGHEST else build.binary(BinaryOp.SUBTRACT, build.number(0), score)
    payoff = Value("payoff", "value", term, ranking.var, Var("card", CARD), rules.merged.title.span)
    return replace(rules, values=rules.values | {"payoff": payoff})


def _ranking(rules: Checked) -> Over | None:
    """The `everyone with highest score` that names the winner, if a game for one has no other way to end."""
    if rules.players > 1 or "payoff" in rules.merged.definitions:
        return None
    ends = (each for each in rules.statements if isinstance(each, Verdict | Eliminate))
    found = [_before_ties(each.players) if isinstance(each, Verdict) and each.wins else None for each in ends]
    return found[0] if found and all(found) else None


def _before_ties(winner: Term) -> Over | None:
    match winner:
        case Over(OverOp.WITH_HIGHEST | OverOp.WITH_LOWEST, seat, Const(), score):
            return winner if can_be_asked(seat, score) else None
        case Over(OverOp.WITH_HIGHEST | OverOp.WITH_LOWEST, among=level):
            return _before_ties(level)
    return None
