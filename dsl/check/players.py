"""Terms for groups of players: all of them, a player's team or opponents, and those who sit out or have finished."""

from collections.abc import Callable
from functools import reduce

from cardwright.dsl.check.context import Context
from cardwright.dsl.typed import build
from cardwright.dsl.typed.ops import NowOp, OverOp
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import PLAYER, PLAYERS, Track, Var

# The tracks of those who sit out, by what has to end for them to come back. A game has only those that it needs.
SITTING_TRACKS = {"": "sitting out", "phase": "sitting out this phase", "round": "sitting out this round"}
NOBODY = build.const(0, PLAYERS)


def all_seats(cx: Context) -> Term:
    return build.const((1 << cx.players) - 1, PLAYERS)


def everyone(cx: Context) -> Term:
    """Those who are not out."""
    return build.now(NowOp.EVERYONE) if cx.eliminates else all_seats(cx)


def team_of(cx: Context, who: Term) -> Term:
    """A team's zones and tracks are kept under its first seat."""
    return _by_seat(cx, who, lambda seat: 1 << seat % cx.sides)


def beside(cx: Context, who: Term, step: int) -> Term:
    """The seat so many to the left, whether or not its player is out."""
    return _by_seat(cx, who, lambda seat: 1 << (seat + step) % cx.players)


def related(cx: Context, word: str, who: Term) -> Term:
    """`who's opponent`, and the other words of `builtin_names.BY_SEAT`."""
    table = (1 << cx.players) - 1

    def team(seat: int) -> int:
        return sum(1 << other for other in range(seat % cx.sides, cx.players, cx.sides))

    if word == "me":
        return who
    if word == "seat-number":
        return build.measure(tuple(range(cx.players)), who)
    groups: dict[str, Callable[[int], int]] = {
        "opponent": lambda seat: table & ~team(seat),
        "partner": lambda seat: team(seat) & ~(1 << seat),
        "team": team,
        "others": lambda seat: table & ~(1 << seat),
    }
    found = _by_seat(cx, who, groups[word])
    return build.intersection(found, everyone(cx)) if cx.eliminates else found


def _by_seat(cx: Context, who: Term, of_seat: Callable[[int], int]) -> Term:
    return build.spread(tuple(map(of_seat, range(cx.players))), who, PLAYERS)


def sitting_out(cx: Context) -> Term:
    return build.union(resting(cx), finished(cx))


def sitting_tracks(cx: Context) -> list[Track]:
    return [cx.tracks[name] for name in SITTING_TRACKS.values() if name in cx.tracks]


def resting(cx: Context) -> Term:
    """Those whom a `sit out` line keeps away."""
    return reduce(build.union, map(build.stored, sitting_tracks(cx)), NOBODY)


def finished(cx: Context) -> Term:
    """Those who have a finishing place."""
    if cx.places is None:
        return NOBODY
    each = Var("each", PLAYER, exact=True)
    placed = build.less(build.number(0), build.stored(cx.places, build.read(each)))
    return build.over(OverOp.FILTER, each, all_seats(cx), placed)
