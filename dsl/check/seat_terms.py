"""Who sits out, who has finished and who comes next. It is all kept in tracks, which only games that need them have."""

from functools import partial, reduce

from cardwright.dsl.check import coercions
from cardwright.dsl.check.context import Context, Scope
from cardwright.dsl.check.names import Names
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Phrase
from cardwright.dsl.typed import build
from cardwright.dsl.typed.ops import BinaryOp, OverOp
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import PLAYER, PLAYERS, Track, Type, Var

PHRASES = ("sitting_out", "still_playing", "is_sitting_out", "is_still_playing", "next_of", "one_a_team")
PLACE = "finishing-place"
# By what has to end for them to come back. No game's own name has a space.
TRACKS = {"": "sitting out", "phase": "sitting out this phase", "round": "sitting out this round"}
NOBODY = build.const(0, PLAYERS)
_union, _both, _except = (partial(build.binary, op) for op in (BinaryOp.UNION, BinaryOp.INTERSECT, BinaryOp.EXCEPT))


def sitting_out(cx: Context) -> Term:
    return _union(resting(cx), finished(cx))


def tracks(cx: Context) -> list[Track]:
    return [cx.tracks[name] for name in TRACKS.values() if name in cx.tracks]


def resting(cx: Context) -> Term:
    return reduce(_union, map(build.stored, tracks(cx)), NOBODY)


def finished(cx: Context) -> Term:
    if cx.places is None:
        return NOBODY
    each = Var("each", PLAYER, exact=True)
    placed = build.binary(BinaryOp.LESS, build.number(0), build.stored(cx.places, build.read(each)))
    return build.over(OverOp.FILTER, each, all_seats(cx), placed)


def all_seats(cx: Context) -> Term:
    return build.const((1 << cx.players) - 1, PLAYERS)


def phrase(names: Names, node: Phrase, scope: Scope) -> Term:
    def typed(type: Type, at: int, user: str) -> Term:
        part = tree.expr(node.parts[at])
        return coercions.fit(names.cx, names.expr(part, scope), type, part.span, user)

    if node.form == "one_a_team":
        return names.team_of(all_seats(names.cx))
    user = "next of" if node.form == "next_of" else node.form.replace("_", " ")
    players = typed(PLAYERS, 0, user)
    if node.form == "next_of":
        return build.binary(BinaryOp.NEXT_AMONG, players, typed(PLAYER, 1, "after"))
    away, everyone = sitting_out(names.cx), names.everyone()
    present = _both(players, everyone) if names.cx.eliminates and players.declared is not everyone.declared else players
    if node.form.endswith("sitting_out"):
        found = _both(present, away)
    else:
        found = present if away.fixed else _except(present, away)
    if not node.form.startswith("is_"):
        return found
    holds = build.binary(BinaryOp.WITHIN, players, found)
    return build.negate(holds) if node.parts[1] else holds
