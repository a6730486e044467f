"""The examples of a file. In an example, `me` is seat 0."""

from functools import reduce
from operator import or_

from cardwright.dsl.check import coercions, dice, rows, seats
from cardwright.dsl.check.context import Scope, carry_on
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.merge.merged import Merged
from cardwright.dsl.spelling import did_you_mean, fold
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Expr, Line, Name
from cardwright.dsl.typed import build
from cardwright.dsl.typed.nodes import Example, ExampleStep, Given
from cardwright.dsl.typed.ops import NowOp
from cardwright.dsl.typed.terms import Pile, Stored, Term
from cardwright.dsl.typed.types import CONDITION, PLAYER, TURNED, Type

_RESULTS = {"winner": NowOp.WINNERS, "loser": NowOp.LOSERS, "decider": NowOp.DECIDER, "game-over": NowOp.GAME_OVER}


def players_in(example: Line, merged: Merged) -> int:
    """The number of players that an example is for: the fewest, unless it says otherwise."""
    return next((line.number(0) for line in example.body if line.form == "with_players"), merged.players.fewest)


def examples(check: Expressions) -> tuple[Example, ...]:
    cx, found = check.cx, []
    used = set(cx.used)
    for example in cx.merged.examples:
        players = players_in(example, cx.merged)
        if not cx.merged.players.fewest <= players <= cx.merged.players.most:
            cx.report.error(example.span, "player-count", f"this example is for {players} players, and the game is not")
        elif players == cx.players:
            found.append(_example(check, example))
    cx.used = used
    return tuple(found)


def _example(check: Expressions, example: Line) -> Example:
    results: dict[str, Term | None] = {
        name: build.now(op) for name, op in _RESULTS.items() if name not in check.cx.merged.definitions
    }
    scope = Scope(build.const(1, PLAYER), results)
    givens: list[Given] = []
    steps: list[ExampleStep] = []
    for line in example.body:
        with carry_on():
            match line.form:
                case "given" | "given_sitting" if steps:
                    check.cx.fail(line.span, "misplaced", "every `given` comes before the first move")
                case "given":
                    with check.cx.before_play():
                        givens.append(_given(check, line, scope))
                case "given_sitting":
                    with check.cx.before_play():
                        givens.append(seats.given(check, line, scope, givens))
                case "moves":
                    moves, chance = map(tree.texts, line.parts)
                    steps.append(ExampleStep("moves", line.span, moves, chance))
                case "refuse":
                    steps.append(ExampleStep("refuse", line.span, tree.texts(line.parts[0])))
                case "expect":
                    term = check.typed(CONDITION, line.parts[0], scope, "expect")
                    steps.append(ExampleStep("expect", line.span, term=term))
    return Example(example.text(0), tuple(givens), tuple(steps))


def _given(check: Expressions, line: Line, scope: Scope) -> Given:
    cx, node, parts = check.cx, line.expr(0), line.parts[1:]
    if isinstance(node, Name) and node.key == "phase":
        name = line.expr(1).span
        if fold(name.text) not in cx.phases:
            problem = f'there is no phase called "{name.text}"'
            cx.fail(name, "unknown-phase", problem, did_you_mean(name.text, cx.phases))
        return Given("phase", 0, (cx.phases.index(fold(name.text)),), line.span)
    if isinstance(node, Name) and node.key == "turn":
        return Given("turn", 0, (_index(check, check.typed(PLAYER, parts[0], scope, "turn"), line.expr(1)),), line.span)
    place = rows.cards_in(cx, check.any(node, scope))
    if place.declared is NowOp.FACE_UP.value and TURNED in cx.tracks:
        place = build.stored(cx.tracks[TURNED])
    if isinstance(place, Pile) and place.which:
        place = rows.one_pile(cx, place, node.span)
    if not isinstance(place, Pile | Stored):
        coercions.mismatch(cx, place, node.span, "a zone or a track", "given")
    whose = place.among if isinstance(place, Pile) else place.owner
    owner = _index(check, whose, node) if whose else 0
    if isinstance(place, Stored) and (place.type.one or not place.type.is_set) and len(parts) > 1:
        cx.fail(line.span, "wrong-type", "this track holds one thing")
    values = [_constant(check, place.type, tree.expr(part), scope) for part in parts]
    if isinstance(place, Stored) and place.type.is_set:
        values = [reduce(or_, values)]
    return Given(place.zone if isinstance(place, Pile) else place.track, owner, tuple(values), line.span)


def _constant(check: Expressions, type: Type, node: Expr, scope: Scope) -> int:
    term = check.any(node, scope)
    if type.kind == "cards" and (face := dice.as_face(check.cx, term, node.span)) is not term:
        term = face
        if not check.constant(face, node):
            check.cx.fail(node.span, "unknown-name", f"no die can show {node.span.text}")
    return check.constant(coercions.fit(check.cx, term, type, node.span, "given"), node)


def _index(check: Expressions, term: Term, node: Expr) -> int:
    mask = check.constant(term, node)
    if not mask or (mask.bit_count() > 1 and term.type.kind != "cards"):
        check.cx.fail(node.span, "wrong-type", "this has to be exactly one player or card", "write, say, `seat 1`")
    return (mask & -mask).bit_length() - 1
