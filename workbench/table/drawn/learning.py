"""Getting a match's experts ready, a slice at a time, for a front end that keeps their lesson itself."""

import time
from contextlib import suppress

from cardwright.playtest.learning import Learning
from cardwright.playtest.lessons import Lesson, fingerprint
from cardwright.playtest.seats import Seat
from cardwright.workbench.table.match import Match

_SLICE = 0.2  # seconds


def waits_for_lesson(match: Match) -> bool:
    """Before the first move; and after an edit, only once an expert has to move."""
    due = match.seats if match.moves == 0 else (match.mover,)
    if match.over or not any(seat and seat.kind == "expert" for seat in due):
        return False
    return match.lesson is None or not match.lesson.fits(match.game_for_bots)


class Tutor:
    def __init__(self, match: Match) -> None:
        self.match = match
        self._under_way: dict[str, Learning] = {}  # at most one, by the fingerprint of its rules

    def learn(self, kept: str | None = None) -> float | Lesson:
        """The share that is done, or at last the lesson. One that was `kept` is used if it fits. Raises RunError."""
        game, began = self.match.game_for_bots, time.monotonic()
        with suppress(ValueError):
            self.match.lesson = Lesson.from_json(kept or "").fitted(game)
            return self.match.lesson
        rules = fingerprint(game)
        learning, self._under_way = self._under_way.get(rules) or Learning(game, cache=False), {}
        while learning.advance():
            if time.monotonic() - began > _SLICE:
                self._under_way = {rules: learning}
                return learning.progress
        self.match.lesson = learning.finish()
        return self.match.lesson

    def give_up(self) -> None:
        """Bots take the experts' places."""
        seats = self.match.seats
        self.match.seats = tuple(Seat("bot", seat.simulations) if seat.kind == "expert" else seat for seat in seats)
        self._under_way = {}
