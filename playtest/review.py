"""Looking back over one game, with every card known: how the chances went, and what moved them."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.interpreter.runtime.engines import fallback_notice
from cardwright.interpreter.runtime.notation import Move
from cardwright.interpreter.state import State
from cardwright.playtest.bots import winning_chances

SWINGS = 3
_LOOKED_AT_TWICE = 8
_CLOSER = 4  # times the simulations, at the second look
_MOST_SIMULATIONS, _FEWEST_SIMULATIONS = 800, 12
_EFFORT = 12_000_000  # moves imagined for one review, so that a long game takes about as long as a short one
_SLOWER_AS_PYTHON = 60
Chances = tuple[float, ...]  # by seat


@dataclass(frozen=True)
class Play:
    """A move, together with the chances to answer it that were passed up: only then has it taken effect."""

    number: int  # of the move, from 1
    seat: int
    move: Move
    before: Chances
    after: Chances

    @property
    def swung(self) -> int:
        """The seat whose chance changed most. Where it is a near thing, as between two players, the mover."""
        changes = [abs(new - old) for old, new in zip(self.before, self.after, strict=True)]
        return self.seat if changes[self.seat] >= 0.8 * max(changes) else changes.index(max(changes))

    @property
    def swing(self) -> float:
        return abs(self.after[self.swung] - self.before[self.swung])


@dataclass(frozen=True)
class HeldBack:
    number: int
    seat: int
    answer: Move  # one that they could have made
    actor: int
    move: str  # what they let stand


@dataclass(frozen=True)
class Review:
    opening: Chances
    plays: tuple[Play, ...]
    swings: tuple[Play, ...]  # the greatest first
    held_back: tuple[HeldBack, ...]
    talking_points: tuple[str, ...]
    simulations: int  # for each figure, at least


def review(state: State, seed: int = 0) -> Review:
    """Raises RunError if a rule fails in the games that are imagined."""
    *_, done = reviewing(state, seed)
    assert isinstance(done, Review)
    return done


def reviewing(state: State, seed: int = 0) -> Iterator[float | Review]:
    """The same in slices: the share of the work that is done, again and again, and at last the review."""
    states, record = _past(state), state.record
    declined = [at for at, played in enumerate(record) if _declines(states[at], played.move)]
    starts = sorted(set(range(len(record))).difference(declined))
    stops = [*starts, len(record)]
    effort = _EFFORT // (_SLOWER_AS_PYTHON if fallback_notice() else 1)
    simulations = max(_FEWEST_SIMULATIONS, min(_MOST_SIMULATIONS, effort // max(30, len(record)) ** 2))
    chances: dict[int, Chances] = {}
    work = len(stops) + _CLOSER * 2 * _LOOKED_AT_TWICE
    for at in stops:
        chances[at] = winning_chances(states[at], seed, simulations)
        yield len(chances) / work

    def plays() -> list[Play]:
        spans = zip(starts, stops[1:], strict=True)
        return [Play(at + 1, record[at].seat, record[at].move, chances[at], chances[end]) for at, end in spans]

    # The greatest of many rough figures is mostly luck, so the likely swings are judged afresh and with more care.
    likely = {play.number for play in _greatest(plays(), _LOOKED_AT_TWICE)}
    ends = {end for start, stop in zip(starts, stops[1:], strict=True) if start + 1 in likely for end in (start, stop)}
    for done, at in enumerate(ends, 1):
        chances[at] = winning_chances(states[at], seed + 1, _CLOSER * simulations)
        yield (len(stops) + _CLOSER * done) / work
    swings = _greatest([play for play in plays() if play.number in likely], SWINGS)
    yield Review(chances[stops[0]], tuple(plays()), tuple(swings), held_back(state), talking_points(state), simulations)


def talking_points(state: State) -> tuple[str, ...]:
    rules = state.game.rules
    return tuple(map(rules.say, rules.merged.card.get("talk about", ())))


def held_back(state: State) -> tuple[HeldBack, ...]:
    """The times that a player could have answered a move, and let it stand."""
    found, record = [], state.record
    for at, (before, played) in enumerate(zip(_past(state), record, strict=False)):
        if _declines(before, played.move):
            answer = next((move for move in before.legal_moves() if move != played.move), None)
            if answer is not None and (answering := before.view(played.seat).answering):
                found.append(HeldBack(at + 1, played.seat, answer, *answering))
    return tuple(found)


def _past(state: State) -> list[State]:
    """The state before each move, and then the last."""
    states = [state.clone()]
    for _ in state.record:
        states.append(states[-1].clone())
        states[-1].undo()
    return states[::-1]


def _declines(state: State, move: Move) -> bool:
    return state.game.machine.program.options[move.option].span in {
        action.answering.decline.span for action in state.game.rules.actions if action.answering
    }


def _greatest(plays: list[Play], count: int) -> list[Play]:
    return sorted(plays, key=lambda play: -play.swing)[:count]
