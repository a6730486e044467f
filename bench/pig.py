"""Optimal play at two-player Pig, by value iteration."""

from collections.abc import Sequence

from cardwright import Game, Move, View


class OptimalPig:
    def __init__(self, game: Game) -> None:
        self.goal, faces, bust = (int(game.settings[name]) for name in ("goal", "faces", "bust"))
        self.faces, self.gains = faces, [face for face in range(1, faces + 1) if face != bust]
        self.chances: dict[tuple[int, int, int], float] = {}  # by my score, theirs and this turn's total
        # Scores never fall, so a pair of them depends only on itself, its mirror image and pairs with a higher sum.
        for both in reversed(range(2 * self.goal - 1)):
            for mine in range(max(0, both - self.goal + 1), both // 2 + 1):
                while self._improve(mine, both - mine) + self._improve(both - mine, mine) > 1e-9:
                    pass

    def _improve(self, mine: int, theirs: int) -> float:
        """Gives how much the chance at the start of that turn changed."""
        before = self.chance(mine, theirs, 0)
        for total in reversed(range(self.goal - mine)):
            self.chances[mine, theirs, total] = max(self.of_moves(mine, theirs, total).values())
        return abs(self.chance(mine, theirs, 0) - before)

    def chance(self, mine: int, theirs: int, total: int) -> float:
        return 1 if mine + total >= self.goal else self.chances.get((mine, theirs, total), 0.5)

    def of_moves(self, mine: int, theirs: int, total: int) -> dict[str, float]:
        rolled = sum(self.chance(mine, theirs, total + gain) for gain in self.gains)
        found = {"roll": (rolled + (self.faces - len(self.gains)) * (1 - self.chance(theirs, mine, 0))) / self.faces}
        if total:
            found["bank"] = 1 if mine + total >= self.goal else 1 - self.chance(theirs, mine + total, 0)
        return found

    def choose(self, view: View, moves: Sequence[Move]) -> str:
        chances = self.of_moves(*scores_in(view))
        return max(chances, key=chances.__getitem__)


def scores_in(view: View) -> tuple[int, int, int]:
    """The seat's score, the other's, and this turn's total."""
    read = {(each.name, each.owner): each.value for each in view.readings if isinstance(each.value, int)}
    assert view.seat is not None
    return read["score", view.seat], read["score", 1 - view.seat], read["turn-total", None]
