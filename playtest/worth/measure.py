"""Which games are played to weigh the cards, by whom, and how many."""

from dataclasses import dataclass, replace
from math import isqrt

from cardwright.dsl.typed import card_sources
from cardwright.dsl.typed.card_roles import has_own_cards
from cardwright.interpreter.lower.playtests.batches import CERTAIN
from cardwright.interpreter.runtime.engines import runs_as_python
from cardwright.playtest.runs.orders import Order
from cardwright.playtest.runs.runner import Runner, play_all
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.scales import Weighing
from cardwright.playtest.seats import Seat
from cardwright.playtest.slices import Sliced
from cardwright.playtest.tally import Tally
from cardwright.playtest.worth import rounds
from cardwright.playtest.worth.estimate import FEW_GAMES, Worth, worths

USUAL_GAMES = 200  # of a playtest, for which the efforts below are
_MOST_EFFORT = 5  # times those
# In moves, real or imagined, of which a second has about two million.
_OWN_FUEL, _CUSTOM_FUEL, _STANDARD_FUEL = 80_000_000, 10_000_000, 2_800_000
_PYTHON_FUEL, _LEAST_FUEL, _LONG = 1_000_000, 10_000, 5_000_000
_SLOW_CARDS = 256  # with so many cards, a move takes about twice as long
_GAMES_FOR_OWN, _GAMES_FOR_OTHERS = 60, 10  # at most, for each game of the playtest
_PILOT_GAMES = 24
_ROUNDS = 8
_SIMULATIONS = {"expert": 8, "bot": 10}  # at most: many quick games tell more than a few careful ones


def weighing_order(like: Order, games: int, first: int = 0, pilot: Tally | None = None) -> Order:
    """For the version and seeds of `like`, with its strongest player in every seat.

    Its tally goes to `estimate.worths`. Tallies of different games add up, if they had the same `pilot`: that is the
    tally of a few such games, which narrows the intervals where seats are uneven, and gives a solo game its par.
    """
    best = max(like.seats, key=lambda seat: (seat.kind == "expert", seat.simulations))
    seats = (Seat(best.kind, min(best.simulations, _SIMULATIONS.get(best.kind, 0))),) * len(like.seats)
    asked = replace(like, seats=seats, games=games, first=first, detail=False, keep_games=False, swings=False)
    return replace(asked, weighing=_weighing(like, pilot) if pilot else Weighing())


def _weighing(order: Order, pilot: Tally) -> Weighing:
    if not pilot.weighed or not pilot.length.count:
        return Weighing()
    if pilot.payoffs and order.version.game.rules.sides == 1:
        return Weighing(par=pilot.payoffs[0].total // pilot.payoffs[0].count)
    even = CERTAIN // max(order.version.game.rules.sides, 2) * _PILOT_GAMES  # so few games are only half believed
    return Weighing(tuple((each.total + even) // (each.count + _PILOT_GAMES) for each in pilot.weighed.chances))


@dataclass(frozen=True)
class Measured:
    worths: list[Worth]
    seat: Seat | None = None  # who played, if anybody did
    games: int = 0
    aside: tuple[str, ...] = ()  # the words of cards so strong that the rest were judged mostly without them
    cut_short: bool = False


def unmeasured(order: Order) -> Measured:
    return Measured(worths(order.version.game.rules, Tally()))


def is_long(order: Order) -> bool:
    """Whether weighing the cards is a step of its own, to somebody who waits."""
    return _fuel(order) > _LONG


def measure(like: Order, runner: Runner, watcher: Watcher, asked: tuple[str, ...] = ()) -> Sliced[Measured]:
    """Weigh the cards with an effort that suits a playtest of `like`. `asked` are the words that matter, if not all do.

    The games come in rounds. Each is aimed by what those before it showed, and the last is the one that leaves nothing
    in doubt. Effort is counted in moves, so the games are the same on every computer.
    """
    rules, fuel = like.version.game.rules, _fuel(like)
    if fuel < _LEAST_FUEL:
        return unmeasured(like)
    told = _Told(watcher, is_long(like))
    first = weighing_order(like, min(like.games, _PILOT_GAMES))
    [pilot] = yield from play_all(runner, [first], told)
    if not (pilot.weighed and pilot.weighed.luck) or _is_broken(pilot):
        return replace(unmeasured(like), cut_short=pilot.games < first.games)
    most = min(like.games, _MOST_EFFORT * USUAL_GAMES) * (_GAMES_FOR_OWN if has_own_cards(rules) else _GAMES_FOR_OTHERS)
    size = -(-min(fuel * pilot.games // max(pilot.weighed.fuel, 1), most) // _ROUNDS)
    if size * _ROUNDS < FEW_GAMES:
        return unmeasured(like)
    told.played, told.planned = 0, size * _ROUNDS
    order, tally, found = weighing_order(like, size, pilot.games, pilot), Tally(), unmeasured(like).worths
    seat = order.seats[0]
    seat = Seat("bot", seat.simulations) if seat.kind == "expert" and not pilot.expert_games else seat
    aside: tuple[str, ...] = ()
    may_set_aside = has_own_cards(rules) and rules.sides > 1  # with no rivals, it would only make the game harder
    for _ in range(_ROUNDS):
        assert order.weighing
        weighing = replace(order.weighing, doubted=asked or rounds.doubted(found), aside=aside)
        [more] = yield from play_all(runner, [replace(order, weighing=weighing)], told)
        order = replace(order, first=order.first + size)
        if aside and _is_broken(more):  # the game needs those cards
            aside, may_set_aside = (), False
        else:
            found = worths(rules, tally := tally + more)
        if more.games < size:
            return Measured(found, seat, tally.games, aside, cut_short=True)
        if rounds.are_settled(found, aside, asked, like.games / USUAL_GAMES):
            break
        if may_set_aside and not aside and tally.games == size:
            aside = rounds.overwhelming(rules, found, asked)
    return Measured(found, seat, tally.games, aside)


def _is_broken(tally: Tally) -> bool:
    return 4 * (tally.faulted + tally.unfinished) > tally.games


def _fuel(like: Order) -> int:
    """A quick look stays quick: fewer games than usual, or weaker players, get far less."""
    game, rules = like.version.game, like.version.game.rules
    if len(card_sources.alike(rules)) < 2:
        return 0
    fuel = _OWN_FUEL if has_own_cards(rules) else _STANDARD_FUEL if card_sources.is_standard(rules) else _CUSTOM_FUEL
    games = min(like.games, _MOST_EFFORT * USUAL_GAMES)
    thought = max(seat.simulations * (5 if seat.kind == "expert" else 2) // 2 for seat in like.seats)  # 100 is usual
    fuel = fuel * games * min(games, USUAL_GAMES) // USUAL_GAMES**2 * isqrt(100 * min(max(thought, 1), 100)) // 100
    fuel = fuel * _SLOW_CARDS // (_SLOW_CARDS + len(rules.deck.names))
    return min(fuel, _PYTHON_FUEL) if runs_as_python(game.machine) else fuel


class _Told(Watcher):
    """Tells a watcher the share that is done, since these games are many more than the ones it counts."""

    def __init__(self, watcher: Watcher, long: bool) -> None:
        self._watcher, self._long = watcher, long
        self.played = self.planned = 0

    def advance(self, games: int) -> None:
        self.played += games
        if self._long:
            self._watcher.weighing(self.played / self.planned if self.planned else 0)

    def playing(self, finished: int, moves: int) -> None:
        self._watcher.playing(finished, moves)

    def learning(self, share: float) -> None:
        self._watcher.learning(share)
