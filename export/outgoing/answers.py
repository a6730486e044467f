"""Answers to boardgameBuilder's block questions that follow from the rules. Where the rules are silent, so is this."""

import math
import re
from collections.abc import Callable, Iterator, Mapping

from cardwright.dsl.typed import terms
from cardwright.dsl.typed.effects import Cancel, MoveCards, Roll
from cardwright.dsl.typed.nodes import Action, Body, Checked, Repeat, walk
from cardwright.dsl.typed.ops import PartOp
from cardwright.dsl.typed.terms import Const, PartOf, Pile, Random, Term
from cardwright.dsl.typed.types import NUMBER

Bands = Mapping[str, tuple[float, float]]


def _hand_size(game: Checked) -> float | None:
    for name in ("hand-limit", "hand-size"):
        value = game.values.get(name)
        if value and value.term.type == NUMBER and isinstance(value.term, Const):
            return value.term.value
    dealing = game.setup + game.before_round + tuple(each for phase in game.phases for each in phase.body)
    looped = {each for loop in walk(dealing) if isinstance(loop, Repeat) for each in walk(loop.body)}
    deals = [move for move in _moves(dealing) if move.to.zone.owner == "player" and move.to.zone.played_from]
    sizes = [terms.known(drawn) if (drawn := _drawn(move)) else None for move in deals]
    return None if looped.intersection(deals) or None in sizes else max(filter(None, sizes), default=None)


def _minutes(game: Checked) -> float | None:
    time = " ".join(map(game.say, game.merged.card.get("time", ())))
    found = re.fullmatch(r"(?:about )?(\d{1,4})(?: ?(?:[-–]|to) ?(\d{1,4}))? ?(min|h)[a-z]*\.?", time.lower().strip())
    if found is None:
        return None
    return (int(found[1]) + int(found[2] or found[1])) / 2 * (60 if found[3] == "h" else 1)


def _team_size(game: Checked) -> float | None:
    return game.players // game.teams if game.teams and game.players % game.teams == 0 else None


# Of two bands that hold a figure the first is given, and either is accepted from a canvas.
_MEASURED: dict[tuple[str, str], tuple[Callable[[Checked], float | None], Bands]] = {
    ("hand-management", "hand-size"): (_hand_size, {"medium": (5, 8), "tight": (1, 5), "wide": (8, math.inf)}),
    ("race-to-finish", "length"): (_minutes, {"short": (0, 12.5), "medium": (10, 35), "long": (25, math.inf)}),
    ("team-vs-team", "team-size"): (_team_size, {"pairs": (2, 2), "small": (3, 3), "large": (4, math.inf)}),
}


def measured(game: Checked, block: str, question: str) -> list[str]:
    """Every answer that fits a figure in the rules; none when the question is not about a figure, or there is none."""
    if (block, question) not in _MEASURED:
        return []
    measure, bands = _MEASURED[block, question]
    figure = measure(game)
    return [answer for answer, (low, high) in bands.items() if figure is not None and low <= figure <= high]


def _moves(body: Body) -> list[MoveCards]:
    return [each for each in walk(body) if isinstance(each, MoveCards)]


def _drawn(move: MoveCards) -> Term | None:
    """How many cards a move draws off the top or at random, if that is what it does."""
    match move.cards:
        case PartOf(PartOp.TOP, amount=amount) | Random(amount=amount):
            return amount
    return None


def _has(game: Checked, block: str) -> bool:
    return any(each.palette.id == block for each in game.merged.blocks)


def _actions(game: Checked, block: str) -> Iterator[Action]:
    return (each for each in game.actions if each.option.rule.block and each.option.rule.block.palette.id == block)


def _reveal(game: Checked) -> str | None:
    for action in game.actions:
        played = {pick.var for pick in action.option.picks if pick.source is not None}
        for move in _moves(action.whole):
            if move.cards.free & played and move.to.zone.face_up:
                return "play"
    return None


def _form(game: Checked) -> str | None:
    """Whether an attack moves another player's cards to the attacker, or only away."""
    found = None
    for action in _actions(game, "direct-confrontation"):
        me, pools = action.option.me, {pick.var: pick.pool for pick in action.option.picks if pick.pool}
        for move in _moves(action.effect):
            origins = [move.cards, *(pools[var] for var in move.cards.free if var in pools)]
            piles = [part for term in origins for part in terms.parts(term) if isinstance(part, Pile)]
            if any(pile.zone.owner == "player" and not terms.is_read(pile.owners, me) for pile in piles):
                if terms.is_read(move.to.owners, me):
                    return "take"
                found = "hurt"
    return found


def _defence(game: Checked) -> str | None:
    attacks = {action.option.verb.casefold() for action in _actions(game, "direct-confrontation")}
    stoppers = (each for each in game.actions if any(isinstance(step, Cancel) for step in walk(each.effect)))
    return "defend" if any(each.answering and each.answering.verbs & attacks for each in stoppers) else None


def _comeback(game: Checked) -> str | None:
    return "some" if _has(game, "catch-up-help") else None


def _visibility(game: Checked) -> str | None:
    score = game.tracks.get("score")
    if _has(game, "secret-scores") or (score and score.secret):
        return "hidden"
    return "visible" if score else None


def _resolution(game: Checked) -> str | None:
    risks = tuple(each for action in _actions(game, "push-your-luck") for each in action.effect)
    if any(isinstance(step, Roll) for step in walk(risks)):
        return "dice"
    return "cards" if any(map(_drawn, _moves(risks))) else None


_OBSERVED: dict[tuple[str, str], Callable[[Checked], str | None]] = {
    ("hidden-hands", "reveal"): _reveal,
    ("direct-confrontation", "form"): _form,
    ("direct-confrontation", "defence"): _defence,
    ("race-to-finish", "comeback"): _comeback,
    ("most-points", "visibility"): _visibility,
    ("push-your-luck", "resolution"): _resolution,
}


def derived_answers(game: Checked) -> dict[str, dict[str, str]]:
    """By block id and question key, for the blocks that the game has."""
    found: dict[str, dict[str, str]] = {}
    for key in (*_MEASURED, *_OBSERVED):
        block, question = key
        if _has(game, block):
            answer = _OBSERVED[key](game) if key in _OBSERVED else next(iter(measured(game, *key)), None)
            if answer:
                found.setdefault(block, {})[question] = answer
    return found
