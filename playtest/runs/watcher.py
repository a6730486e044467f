"""How a front end hears of the progress of a run."""

from collections.abc import Sequence

from cardwright.playtest.lessons import Lesson


class Watcher:
    """Hears how a run goes. This one ignores it."""

    def stage(self, doing: str) -> None:
        """Work that cannot know its whole size begins another part, and counts its games from here."""

    def expect(self, games: int) -> None:
        """So many more games are to be played; fewer, if it is below zero."""

    def advance(self, games: int) -> None:
        """So many more have been played."""

    def playing(self, finished: int, moves: int) -> None:
        """After each slice: so many games ended in it, whether expected or not, and one in play has so many moves."""

    def learning(self, share: float) -> None:
        """After each slice in which experts learn a game: how far they have got, from 0 to 1."""

    def learnt(self, lesson: Lesson) -> None:
        """Before each batch with experts, whether they learnt it just now or not."""

    def weighing(self, share: float) -> None:
        """After each slice of the games that weigh the cards, if they are long: how far they are, from 0 to 1."""

    def first_results(self, findings: Sequence[tuple[str, str]], games: int) -> None:
        """The topics and texts of what so many games between bots show, while the experts are still to come."""


class Uncounted(Watcher):
    """For games that are not among those expected, such as a pilot's."""

    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher

    def playing(self, finished: int, moves: int) -> None:
        self._watcher.playing(finished, moves)
