"""Playing many games."""

import os
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardwright.interpreter.game import Game
from cardwright.interpreter.ir.nodes import WORD
from cardwright.interpreter.lower.counters import lower_for_batches
from cardwright.interpreter.runtime.engines import Engine, open_engine
from cardwright.interpreter.runtime.errors import RunError
from cardwright.interpreter.runtime.notation import Move
from cardwright.interpreter.state import State
from cardwright.playtest.bots import Bot, move_in
from cardwright.playtest.ledger import Ledger
from cardwright.playtest.pace import Pace
from cardwright.playtest.seats import Seat, parse_seats
from cardwright.playtest.tally import Sums, Tally

MOST_GAMES = 2**60
_ENTRIES = ("open_batch", "assign_games", "run_games", "seed_game", "draw_move", "simulations_now", "search_seed")
_MOST_JOBS = 2 * (os.cpu_count() or 1) + 2  # more would only take memory
_LONGEST_SHARE = 16_384  # games that a thread takes at a time
_POLL = 0.1  # seconds
_GRACE = 0.3  # seconds to wait for a thread that is in the middle of a call


def run_batch(
    game: Game,
    seats: Sequence[Seat] | str,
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
) -> Tally:
    """Play the games numbered from `first`, on `jobs` threads, and count what happened.

    A game depends only on `seed` and its number, and its shuffles and dice do not draw on the players' randomness.
    So variants get the same deals, and batches of neighbouring numbers add up to the batch of them all.

    `progress` is called now and then, in the calling thread, with the number of games finished so far. On Ctrl-C, or
    once `stop` is set, the finished games are returned within a second: `Tally.games` is then less than `games`.
    Ctrl-C sets `stop`, and is not raised. A fault in the rules is counted. A human seat raises ValueError.

    Without `detail` there are no rule counts, leads or swings; `swings` leaves out only those. Neither changes a game.
    """
    if games < 0 or first < 0 or first + games > MOST_GAMES or jobs < 1:
        raise ValueError(f"a batch takes at least 1 job, and games numbered from 0 to {MOST_GAMES:,}")
    table = _table(game, seats)
    ledger = Ledger(game, bots=any(seat.kind == "bot" for seat in table), detail=detail, keep_games=keep_games)
    run = _Run(ledger, range(first, first + games), min(jobs, games, _MOST_JOBS), stop or threading.Event())
    try:
        run.oversee(lambda: _engine(game, table, seed, (detail, swings), prefer), progress or (lambda finished: None))
    except KeyboardInterrupt:
        run.stop.set()
    finally:
        run.close()
    return ledger.tally()


class _Run:
    """Threads that share out a range of games."""

    def __init__(self, ledger: Ledger, games: range, jobs: int, stop: threading.Event) -> None:
        self.ledger, self.left, self.jobs, self.stop = ledger, games, jobs, stop
        self.lock = threading.Lock()
        self.closed = False
        self.ended = threading.Semaphore(0)
        self.running = 0
        self.failure: Exception | None = None

    def oversee(self, open_one: Callable[[], Engine], progress: Callable[[int], None]) -> None:
        for _ in range(self.jobs):
            threading.Thread(target=self._work, args=(open_one,), daemon=True).start()
            self.running += 1
        while self.running and not self.stop.is_set():
            self.running -= self.ended.acquire(timeout=_POLL)
            if self.failure is not None:
                raise self.failure
            progress(self.ledger.games)

    def close(self) -> None:
        """Nothing is written in the ledger after this, even by a thread that has yet to return."""
        with self.lock:
            self.closed = True
        while self.running and self.ended.acquire(timeout=_GRACE / self.jobs):
            self.running -= 1

    def _take(self, wanted: int) -> range:
        with self.lock:
            size = min(wanted, len(self.left) // (2 * self.jobs) + 1) if self.jobs > 1 else wanted
            share, self.left = self.left[:size], self.left[size:]
        return share

    def _work(self, open_one: Callable[[], Engine]) -> None:
        try:
            engine, pace, wanted = open_one(), Pace(), 1
            while not self.closed and (share := self._take(wanted)):
                engine.call("assign_games", share.start, share.stop)
                # Shares grow while they are quick, so that bots' games are shared evenly and random ones cheaply.
                wanted = min(2 * wanted, _LONGEST_SHARE) if self._play(engine, pace) <= 4 else max(1, wanted // 2)
        except Exception as error:
            self.failure = error
        finally:
            self.ended.release()

    def _play(self, engine: Engine, pace: Pace) -> int:
        """Gives how many calls the share took."""
        calls, finished, fault = 0, False, None
        while not finished and not self.closed:
            calls += 1
            earlier, fault = fault, None
            try:
                finished = pace.call(engine, "run_games", int(earlier is not None))
            except RunError as error:
                fault = error
            filled = zip(("RESULTS", "DETAILS", "SWINGS"), engine.read("FILLED"), strict=True)
            results, details, swings = (engine.read(name, 0, count) if count else [] for name, count in filled)
            with self.lock:
                if not self.closed:
                    self.ledger.enter(results, details, swings, earlier)
        return calls


def _table(game: Game, seats: Sequence[Seat] | str) -> tuple[Seat, ...]:
    table = parse_seats(seats if isinstance(seats, str) else ",".join(map(str, seats)), game.players)
    if any(seat.kind == "human" for seat in table):
        raise ValueError("a batch is played by random seats and bots, not by a human")
    return table


def _engine(game: Game, table: tuple[Seat, ...], seed: int, counting: tuple[bool, bool], prefer: str) -> Engine:
    with game.machine.lock:
        lower_for_batches(game.machine.lowering)
    engine = open_engine(game.machine, _ENTRIES, prefer)
    engine.write("SIMULATIONS", [seat.simulations for seat in table])
    engine.call("open_batch", seed & WORD, *map(int, counting))
    return engine


@dataclass(frozen=True)
class Replay:
    seed: int  # for `Game.start`
    moves: tuple[Move, ...]  # after a fault, the last is the one that met it
    state: State | None  # at the end, or before the fault; None if the setup failed
    fault: RunError | None


def replay(game: Game, seats: Sequence[Seat] | str, seed: int, index: int) -> Replay:
    """One game of a batch, played again move by move."""
    table = _table(game, seats)
    engine = _engine(game, table, seed, (False, False), "wasm")
    deal, moves, state = engine.call("seed_game", index), [], None
    try:
        state = game.start(deal)
        while state.player is not None:
            engine.put_state(state.slots)
            simulations = engine.call("draw_move") > 1 and engine.call("simulations_now")
            bot = Bot(simulations, engine.call("search_seed")) if simulations else None
            moves.append(bot.move(state) if bot else move_in(engine, game))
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
