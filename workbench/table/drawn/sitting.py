"""A match at a drawn table, from one request to the next."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime.errors import PositionError, RunError
from cardwright.playtest.review import Review, reviewing, talking_points
from cardwright.workbench.errors import Refusal
from cardwright.workbench.table.drawn.bars import reason_for
from cardwright.workbench.table.drawn.learning import Tutor, waits_for_lesson
from cardwright.workbench.table.drawn.review import Closing, closing
from cardwright.workbench.table.drawn.showing import Showing, Table
from cardwright.workbench.table.drawn.voice import Voice
from cardwright.workbench.table.match import Match
from cardwright.workbench.table.reload import Replay, Stop, carry_on, has_rules, replay_under

_SLICE = 0.25  # seconds of work after which a front end gets to draw


@dataclass(frozen=True)
class Change:
    """What became of a match when its rules were edited. `stuck` waits to be told whether to go back."""

    kind: Literal["carried", "mistakes", "players", "stuck"]
    words: str
    diagnostics: tuple[Diagnostic, ...] = ()
    place: Span | None = None  # of the rule that bars a move
    offer: str = ""


class Sitting:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.tutor = Tutor(match)
        self._table: Table | None = None
        self._review: Iterator[float | Review] | None = None

    @property
    def table(self) -> Table:
        self._table = self._table or Table(self.match)
        return self._table

    def changed(self, *, moved: bool = False, failure: RunError | None = None) -> Showing:
        """To be called whenever the match has changed. It is covered as soon as another person has to decide."""
        match = self.match
        if match.over or (match.state.player in match.humans and match.state.player != match.viewer):
            match.cover()
        self._table = self._review = None
        return self.table.showing(moved=moved, failure=failure)

    def play(self, move: str) -> Showing:
        """A move in which a rule fails is not made. Raises Refusal and RunError, and then nothing has changed."""
        if self.table.menu.state.why(move) is not None:
            raise Refusal("That move cannot be made now.")
        try:
            self.match.play(move)
        except RunError as error:
            return self.changed(failure=error)
        return self.changed(moved=True)

    def advance(self, *, hurry: bool = False) -> Showing:
        """Make the next move that needs no person; in a hurry, as many as fit in a moment."""
        match, before, began = self.match, self.match.moves, time.monotonic()
        try:
            while match.is_automatic and not waits_for_lesson(match):
                match.play(match.automatic_move())
                if not hurry or time.monotonic() - began > _SLICE:
                    break
        except RunError as error:
            return self.changed(failure=error)
        return self.changed(moved=match.moves == before + 1)

    def uncover(self) -> Showing:
        if self.match.state.player in self.match.humans and not self.match.over:
            self.match.hand_over()
        return self.changed()

    def undo(self) -> Showing:
        """Raises Refusal."""
        played = self.match.undo()
        shown, voice = self.changed(), self.table.voice
        if played is None:
            shown.notes.insert(0, "The game goes on.")
        else:
            own = played.seat == self.match.viewer
            move = f"“{voice.phrase(played.move.split())}”" if own else f"{voice.whose(played.seat)} last move"
            shown.notes.insert(0, f"Took back {move}.")
        return shown

    def concede(self) -> Showing:
        """Raises Refusal."""
        if self.match.viewer is None:
            raise Refusal("Only a player whose cards are shown can concede.")
        self.match.concede()
        return self.changed()

    def follow(self, game: Game, *, go_back: bool = False) -> Change | None:
        """Carry on under these rules. None if they are the same. `go_back` undoes a move that no longer fits."""
        match = self.match
        if game is match.state.game:
            return None
        # What is said of it may still be in sight when the screen has been passed on.
        viewer = match.viewer
        match.cover()
        self._table = None
        change = self._follow(game, go_back=go_back)
        if match.state.player == viewer:
            match.hand_over()
        return change

    def _follow(self, game: Game, *, go_back: bool) -> Change | None:
        match = self.match
        try:
            replay = replay_under(game, match)
        except RunError as error:
            return Change(
                "mistakes",
                "The new rules fail at the start, so the game goes on under the old ones.",
                (error.diagnostic,),
            )
        except PositionError:
            return Change(
                "mistakes", "The starting position does not fit the new rules, so the game goes on under the old ones."
            )
        if replay.stop and not go_back:
            return self._stuck(replay, replay.stop)
        same = has_rules(match, game.rules.merged.source)
        carry_on(match, replay)
        if same and not replay.stop:
            return None
        since = f"from just before move {replay.stop.number}" if replay.stop else "under your new rules"
        return Change("carried", f"The game carries on {since}.{replay.chance_note}")

    def _stuck(self, replay: Replay, stop: Stop) -> Change:
        old, reached = self.table.voice, replay.state
        if reached.player is None:
            why, place = "the game would be over by then", None
        elif reached.player != stop.seat:
            why, place = f"it would be {old.whose(reached.player)} move", None
        elif stop.failure or stop.move is None:
            why, place = stop.reason, None
        else:
            match = Match(reached, self.match.seats, None)
            match.people = self.match.people
            reason = reason_for(reached, Voice(match), stop.move.split())
            why, place = f'the rule "{reason.rule}" bars it' if reason.rule else "the new rules bar it", reason.span
            if stop.seat == old.viewer and not reason.invalid:  # of another player, it could tell what they hold
                why += f", since {reason.words}"
        move = f"“{old.phrase(stop.move.split())}”" if stop.move else "secret move"
        words = f"Move {stop.number}, {old.whose(stop.seat)} {move}, no longer fits: {why}.{replay.chance_note}"
        failures = (stop.failure,) if stop.failure else ()
        offer = f"Go on from just before move {stop.number}"
        return Change("stuck", f"{words} For now the game goes on under the old rules.", failures, place, offer)

    def review(self) -> float | Closing:
        """A slice of it: the share that is done, or at last the review. Raises Refusal and RunError."""
        match, began = self.match, time.monotonic()
        if not match.over:
            raise Refusal("The review looks at every hand, so it waits until the game is over.")
        match.spoil()
        if match.is_for_score:  # its chance of winning is always 100%
            return Closing((), (), (), talking_points(match.state))
        slices, self._review = self._review or reviewing(match.state, match.origin.seed), None
        while not isinstance(reached := next(slices), Review):
            if time.monotonic() - began > _SLICE:
                self._review = slices
                return reached
        return closing(self.table.voice, reached)
