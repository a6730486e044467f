"""Playing many games."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import cast

from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime.engines import state_bytes
from cardwright.interpreter.runtime.errors import RunError
from cardwright.interpreter.runtime.notation import Move
from cardwright.interpreter.state import State
from cardwright.playtest.bots import Bot, move_in
from cardwright.playtest.choosers import Choose, Chooser, as_function, ask
from cardwright.playtest.dealer import Dealer, Plan
from cardwright.playtest.expert import Expert
from cardwright.playtest.learning import Learning
from cardwright.playtest.ledger import Ledger
from cardwright.playtest.lessons import Lesson
from cardwright.playtest.scales import Weighing
from cardwright.playtest.seats import Seat, parse_seats
from cardwright.playtest.slices import Sliced
from cardwright.playtest.tally import Sums, Tally, Weighed
from cardwright.playtest.threads import Threads

MOST_GAMES = 2**60
_SHARED_BYTES = 16 << 20  # a larger state is played by one job, as each would hold copies of it
_MOST_JOBS = 2 * (os.cpu_count() or 1) + 2  # more would only take memory

Seats = Sequence[Seat | str | Chooser | Choose] | str | Chooser | Choose


def run_batch(
    game: Game,
    seats: Seats,
    games: int,
    seed: int,
    jobs: int = 1,
    first: int = 0,
    detail: bool = True,
    progress: Callable[[int], None] | None = None,
    stop: threading.Event | None = None,
    keep_games: bool = False,
    *,
    swings: bool = True,
    prefer: str = "wasm",
    learning_seed: int = 0,
    lesson: Lesson | None = None,
) -> Tally:
    """Play the games numbered from `first`, and count what happened.

    A game depends only on `seed` and its number, and its shuffles and dice do not draw on the players' randomness.
    So variants get the same deals, and batches of neighbouring numbers add up to the batch of them all.

    More than one job plays on so many threads; one job starts none. Nor does a batch with a `Chooser` in a seat,
    whatever `jobs` is: it is asked in the calling thread, game after game. Its illegal answer raises IllegalMove.

    `progress` is called now and then, in the calling thread, with the number of games finished so far. On Ctrl-C, or
    once `stop` is set, the finished games are returned within a second: `Tally.games` is then less than `games`.
    Ctrl-C sets `stop`, and is not raised. A fault in the rules is counted. A human seat raises ValueError.

    Without `detail` there are no rule counts, leads or swings; `swings` leaves out only those. Neither changes a game.

    Experts first learn the game with `learning_seed`, unless the cache has that lesson, or `lesson` is one to play by.
    """
    asked = (game, seats, games, seed, jobs, first, detail, keep_games)
    batch = Batch(*asked, swings=swings, prefer=prefer, learning_seed=learning_seed, lesson=lesson)
    stop = stop or threading.Event()
    try:
        with closing(batch):
            while not stop.is_set() and batch.advance():
                if progress:
                    progress(batch.finished)
    except KeyboardInterrupt:
        stop.set()
    return batch.tally()


class Batch:
    """`run_batch` a slice at a time, for a caller that has other things to do. To cancel it, stop advancing."""

    def __init__(
        self,
        game: Game,
        seats: Seats,
        games: int,
        seed: int,
        jobs: int = 1,
        first: int = 0,
        detail: bool = True,
        keep_games: bool = False,
        *,
        swings: bool = True,
        prefer: str = "wasm",
        learning_seed: int = 0,
        lesson: Lesson | None = None,
        weighing: Weighing | None = None,
    ) -> None:
        if games < 0 or first < 0 or first + games > MOST_GAMES or jobs < 1:
            raise ValueError(f"a batch takes at least 1 job, and games numbered from 0 to {MOST_GAMES:,}")
        plan = replace(_plan(game, seats, seed), detail=detail, swings=swings, prefer=prefer, weighing=weighing)
        self._ledger = Ledger(game, bots=any(plan.simulations), detail=detail, keep_games=keep_games)
        self._dealers: list[Dealer] = []
        self.lesson = lesson.fitted(game) if lesson and plan.experts else None  # the experts', once they have one
        self.learning: Learning | None = None  # while they are at it
        if plan.experts and games and not self.lesson:
            learning = Learning(game, learning_seed, prefer=prefer)
            self.lesson, self.learning = learning.lesson, None if learning.lesson else learning
        self._slices = self._play(plan, range(first, first + games), jobs)

    def _play(self, plan: Plan, games: range, jobs: int) -> Sliced[None]:
        if self.learning:
            while self.learning.advance():
                yield
            self.lesson, self.learning = self.learning.lesson, None
        plan = replace(plan, lesson=self.lesson if self.lesson and self.lesson.helps else None)
        if jobs > 1 and not plan.choosers and state_bytes(plan.game.machine) <= _SHARED_BYTES:
            threads = Threads(plan, self._ledger, games, min(jobs, len(games), _MOST_JOBS))
            self._dealers = threads.dealers
            yield from threads.play()
        elif games:
            self._dealers.append(Dealer(plan, self._ledger.enter))
            yield from self._dealers[0].play(games)

    def advance(self) -> bool:
        """Learn or play for some hundredths of a second; the first call also compiles. False if nothing was left."""
        return next(self._slices, False) is None

    @property
    def finished(self) -> int:
        """The games that have ended so far."""
        return self._ledger.games

    @property
    def moves_in_play(self) -> int:
        """How far a game has got that is taking several slices: something to show while none ends."""
        return max((dealer.moves for dealer in self._dealers), default=0)

    def close(self) -> None:
        """Play no more. Only a batch with several jobs needs this, as its threads go on between slices."""
        self._slices.close()

    def tally(self) -> Tally:
        """Of the finished games. With several jobs, close the batch first, unless it is over."""
        weighed = [dealer.scales.weighed() for dealer in self._dealers if dealer.scales]
        counted = replace(self._ledger.tally(), weighed=sum(weighed, Weighed()) if weighed else None)
        return replace(counted, expert_games=counted.games) if self.lesson and self.lesson.helps else counted


def _plan(game: Game, seats: Seats, seed: int) -> Plan:
    listed = isinstance(seats, Iterable) and not isinstance(seats, str | Chooser)
    entries: list[str | Choose] = []
    for entry in cast(Iterable[object], seats) if listed else [seats]:
        entries += [choose] if (choose := as_function(entry)) else str(entry).split(",")
    table = parse_seats(",".join(each if isinstance(each, str) else "random" for each in entries), game.players)
    if any(seat.kind == "human" for seat in table):
        raise ValueError("a batch is played by random seats, bots, experts and choosers, not by a human")
    seated = entries * game.players if len(entries) == 1 else entries
    choosers = {seat: each for seat, each in enumerate(seated) if not isinstance(each, str)}
    experts = frozenset(at for at, seat in enumerate(table) if seat.kind == "expert")
    return Plan(game, tuple(seat.simulations for seat in table), choosers, seed, experts=experts)


@dataclass(frozen=True)
class Replay:
    seed: int  # for `Game.start`
    moves: tuple[Move, ...]  # after a fault, the last is the one that met it
    state: State | None  # at the end, or before the fault; None if the setup failed
    fault: RunError | None


def replay(
    game: Game, seats: Seats, seed: int, index: int, *, learning_seed: int = 0, lesson: Lesson | None = None
) -> Replay:
    """One game of a batch, played again move by move. A chooser is asked again, and has to choose as it did then."""
    plan = _plan(game, seats, seed)
    engine = plan.engine()
    deal, moves, state = engine.call("seed_game", index), [], None
    try:
        state = game.start(deal)
        while state.player is not None:
            engine.put_state(state.slots)
            simulations = engine.call("draw_move") > 1 and engine.call("simulations_now")
            if state.player in plan.choosers:
                moves.append(ask(plan.choosers[state.player], state, index))
            elif simulations and state.player in plan.experts:
                expert = Expert(simulations, engine.call("search_seed"), learning_seed=learning_seed, lesson=lesson)
                moves.append(expert.move(state))
            elif simulations:
                moves.append(Bot(simulations, engine.call("search_seed")).move(state))
            else:
                moves.append(move_in(engine, state))
            state.play(moves[-1])
        _ = state.outcome  # a payoff can fail too
    except RunError as fault:
        return Replay(deal, tuple(moves), state, fault)
    return Replay(deal, tuple(moves), state, None)


def swings_by_kind(game: Game, tally: Tally) -> dict[tuple[str, str], Sums]:
    """`Tally.swings` by rule title and kind of card: its rank if it has one, else its name; "" for no card."""
    deck = game.rules.deck
    rank = deck.attributes.get("rank")
    ranks = zip(deck.names, rank.of_card, strict=True) if rank else ()
    kinds = {name: rank.labels[value.bit_length() - 1] for name, value in ranks if rank and value}
    found: dict[tuple[str, str], Sums] = {}
    for title, by_card in tally.swings.items():
        for card, sums in by_card.items():
            key = title, kinds.get(card, card)
            found[key] = found.get(key, Sums()) + sums
    return found
