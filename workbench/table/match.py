"""One game with its players: who moves next, whose view is shown, and what can be taken back."""

import time
from dataclasses import dataclass
from functools import partial
from itertools import islice

from cardwright.dsl.typed.queries import has_secrets
from cardwright.interpreter.compiled import CompiledGame
from cardwright.interpreter.events import Committed, Event
from cardwright.interpreter.narration import logged
from cardwright.interpreter.runtime.engines import fallback_notice
from cardwright.interpreter.runtime.errors import RunError
from cardwright.interpreter.runtime.notation import Move
from cardwright.interpreter.sight.redaction import redact
from cardwright.interpreter.state import Played, State
from cardwright.interpreter.timeline import Moment, Start
from cardwright.interpreter.view import View
from cardwright.playtest.bots import Bot, Estimate
from cardwright.playtest.expert import Expert
from cardwright.playtest.learning import Learning
from cardwright.playtest.lessons import Lesson
from cardwright.playtest.runs.solo import payoff_is, with_score_as_payoff
from cardwright.playtest.seats import DEFAULT_SIMULATIONS, Seat
from cardwright.playtest.seeds import move_seed, random_seat
from cardwright.workbench.errors import Refusal
from cardwright.workbench.table.names import Names

RECENT = 5  # lines of the log that are worth recalling
_HINT_SIMULATIONS = 4_000
_TRIAL_SIMULATIONS = 100
_HINTS = 3


@dataclass(frozen=True)
class Hints:
    best_first: tuple[Estimate, ...]
    measure: str  # what each chance is a share of, to follow it in a sentence

    def worth(self, estimate: Estimate) -> str:
        return f"about {estimate.chance:.0%} {self.measure}"


def only_move(state: State) -> Move | None:
    """The legal move, if there is just one. Counting them all may take long."""
    moves = list(islice(state.legal_moves(), 2))
    return moves[0] if len(moves) == 1 else None


class Match:
    """A front end plays `automatic_move()` while the match `is_automatic`, then asks whoever it is handed over to."""

    def __init__(self, state: State, seats: tuple[Seat, ...], file: str | None, conceded: int | None = None) -> None:
        self.seats = seats
        self.file = file  # the bundled name or the path that the rules are read from again
        self.file_is_from_save = False  # then it is not trusted, since a save may have come from anyone
        self.people: tuple[str, ...] = ()  # by seat, if any has been given a name
        self.conceded = conceded
        self.lesson: Lesson | None = None  # for its experts; without one, they find or learn their own
        self.spoiled = False  # a review has shown its secrets
        self._taken_back: dict[int, list[int]] = {}  # by person: the others whose undone moves they are yet to hear of
        self.read: dict[int | None, int] = {}  # by viewer: how much of their log they have been shown
        self._handed_to: int | None = None
        self._scored: dict[CompiledGame, CompiledGame] = {}  # at most one: see `game_for_bots`
        self.go_to(state)

    def go_to(self, state: State) -> None:
        """Go on from another state, of whose past nobody is told again what they have read."""
        self.state = state
        self.moves = len(state.history)
        self.names = Names(state.game.rules)
        self.read = {seat: min(read, len(state.view(seat).log)) for seat, read in self.read.items()}

    @property
    def origin(self) -> Start:
        assert isinstance(self.state.origin, Start)
        return self.state.origin

    @property
    def humans(self) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if seat.kind == "human"]

    @property
    def over(self) -> bool:
        return self.state.player is None or self.conceded is not None

    @property
    def viewer(self) -> int | None:
        """Whose side of the table is shown; None for what everybody knows."""
        humans = self.humans
        return humans[0] if len(humans) == 1 else self._handed_to

    def view(self) -> View:
        return self.state.view(self.viewer)

    def cover(self) -> None:
        """Where several people play, show none of their sides."""
        self._handed_to = None

    def hand_over(self) -> None:
        """Show the side of the person who decides now."""
        self._handed_to = self.state.player

    def show_to_all(self) -> None:
        """At the end, several people look on together, from the last move."""
        self.cover()
        self.read[None] = len(self.state.view(None).log) - len(logged(self.state.last_events(None)))

    def news(self) -> tuple[Event, ...]:
        """What has happened since the viewer was last told."""
        read = self.read.get(self.viewer, 0)
        return self._mark_read(logged(self.view().events)[read:])

    def news_of_last_move(self) -> tuple[Event, ...]:
        """The same, without going over the whole log, for a viewer who is told after every move."""
        return self._mark_read(logged(self.state.last_events(self.viewer)))

    def news_before(self, error: RunError) -> tuple[Event, ...]:
        """What the viewer would have seen of a move that was not made, up to the rule that failed in it.

        Among several people nothing is told: the game goes on without that move, and it may have shown a secret.
        """
        if error.lead_up is None or len(self.humans) > 1:
            return ()
        move, raw_events = error.lead_up
        return logged(redact(self.state.game.machine, raw_events, self.viewer, move, self.state.slots))

    def _mark_read(self, news: tuple[Event, ...]) -> tuple[Event, ...]:
        self.read[self.viewer] = self.read.get(self.viewer, 0) + len(news)
        return news

    def recall(self) -> None:
        """Of a resumed game's log, only the end is news."""
        self.read = {seat: max(0, len(self.state.view(seat).log) - RECENT) for seat in self.humans}

    def play(self, move: str) -> None:
        """Raises IllegalMove and RunError, and then nothing has changed."""
        self.state.play(move)
        self.moves += 1

    @property
    def mover(self) -> Seat | None:
        return None if self.over or self.state.player is None else self.seats[self.state.player]

    @property
    def is_automatic(self) -> bool:
        """Whether the next move needs no person.

        An only answer is made for someone who plays alone. Among several it never is: the others would learn of it.
        """
        state = self.state
        if self.mover is None or self.mover.kind != "human":
            return self.mover is not None
        alone = self.humans == [state.player]
        return alone and only_move(state) is not None and self.view().answering is not None

    @property
    def is_for_score(self) -> bool:
        """Whether it is a game for one that cannot be lost, so that only the score is worth playing for."""
        return payoff_is(self.state.game.rules) is not None

    @property
    def game_for_bots(self) -> CompiledGame:
        """The game itself; or, if it `is_for_score`, the same game with the score as its payoff."""
        game = self.state.game
        if game not in self._scored and self.is_for_score:
            self._scored = {game: CompiledGame(with_score_as_payoff(game.rules), game.variant)}
        return self._scored.get(game, game)

    def _state_for_bots(self) -> State:
        game, state = self.game_for_bots, self.state
        # A payoff only reads the state, so both games lay it out alike.
        return state if game is state.game else State(game, Moment.first(state.slots), state.origin)

    def learning(self) -> Learning | None:
        """None if no expert plays. A front end that wants to show progress advances it before the expert's move."""
        return Learning(self.game_for_bots) if any(seat.kind == "expert" for seat in self.seats) else None

    def automatic_move(self) -> Move:
        """Raises RunError."""
        assert self.mover is not None
        match self.mover.kind:
            case "human":
                return next(iter(self.state.legal_moves()))
            case "random":
                return random_seat(self.state, self.origin.seed, self.moves)
            case "bot" | "expert":
                player = Bot if self.mover.kind == "bot" else partial(Expert, lesson=self.lesson)
                bot = player(self.mover.simulations, move_seed(self.origin.seed, self.moves))
                state = self._state_for_bots()
                # A quick reply would tell that there was no choice. `estimates` thinks as long as if there had been.
                return bot.estimates(state)[0].move if self.humans else bot.move(state)

    def hints(self, seconds: float | None = None) -> Hints:
        """What a bot would do, knowing only what the player knows. Raises RunError.

        With `seconds`, it imagines fewer games where the usual number would take longer than that.
        """
        simulations = DEFAULT_SIMULATIONS if fallback_notice() else _HINT_SIMULATIONS
        seed, state = move_seed(self.origin.seed, self.moves), self._state_for_bots()
        if seconds is not None:
            Bot(1, seed).estimates(state)  # compiles the search, which is not to be timed
            began = time.monotonic()
            Bot(_TRIAL_SIMULATIONS, seed).estimates(state)
            each = (time.monotonic() - began) / _TRIAL_SIMULATIONS
            while simulations * each > seconds and simulations > DEFAULT_SIMULATIONS:
                simulations = max(simulations // 2, DEFAULT_SIMULATIONS)
        estimates = Bot(simulations, seed).estimates(state)
        measure = "of the best payoff" if "payoff" in self.state.game.rules.values else "to win"
        return Hints(tuple(estimates[:_HINTS]), "of the way to the best score" if self.is_for_score else measure)

    def undo(self) -> Played | None:
        """Take back a concession; or go back to the last real choice that a person made, and give it.

        Raises Refusal.
        """
        if self.conceded is not None:
            self.conceded = None
            return None
        if (choice := self.last_choice()) is None:
            raise Refusal("There is no move of yours to take back.")
        state, played = choice
        self.go_to(state)
        for other in set(self.humans) - {played.seat}:
            self._taken_back.setdefault(other, []).append(played.seat)
        return played

    def last_choice(self) -> tuple[State, Played] | None:
        """The last real choice that a person made, after the state in which it was made."""
        state, humans = self.state.clone(), self.humans
        for played in reversed(state.record) if humans else ():
            state.undo()
            if played.seat in humans and (len(humans) > 1 or only_move(state) is None):
                return state, played
        return None

    def taken_back(self) -> list[int]:
        """Whose moves have been undone since the viewer was last told. They may have seen what followed."""
        return [] if self.viewer is None else sorted(set(self._taken_back.pop(self.viewer, ())))

    def spoil(self) -> None:
        """To be called before a review is shown. If play goes on after it, a front end has to say so."""
        chose_unseen = any(isinstance(event, Committed) for event in self.state.view(None).events)
        self.spoiled |= bool(self.moves) and (chose_unseen or has_secrets(self.state.game.rules))

    def concede(self) -> None:
        """The viewer gives up. Raises Refusal."""
        if self.over:
            raise Refusal("The game is over already.")
        self.conceded = self.humans[0] if self.viewer is None else self.viewer

    def again(self, game: CompiledGame | None = None) -> None:
        """A new game, with the next seed, and perhaps other rules. Raises RunError."""
        state = State.begin(game or self.state.game, Start(self.origin.seed + 1))
        self.conceded, self.spoiled, self.read, self._taken_back = None, False, {}, {}
        self.go_to(state)

    def save(self) -> str:
        notes: dict[str, object] = {"seats": ",".join(map(str, self.seats)), "file": self.file}
        notes["conceded"], notes["people"] = self.conceded, list(self.people) if any(self.people) else None
        notes["spoiled"] = self.spoiled or None
        kept = {name: note for name, note in notes.items() if note is not None}
        return self.state.save(notes=kept)
