"""Reading from one engine what its games have shown of the cards."""

from dataclasses import dataclass
from operator import add

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed.card_sources import alike
from cardwright.dsl.typed.deck import members
from cardwright.interpreter.game import Game
from cardwright.interpreter.kernel.batch import rows
from cardwright.interpreter.lower.playtests.batches import CERTAIN
from cardwright.interpreter.runtime.engines import Engine
from cardwright.playtest.tally import CardLuck, Ratio, Sums, Weighed

WAYS = {rows.GIVEN: "given", rows.PICKED: "picked", rows.DRAWN: "drawn", rows.TURNED_UP: "turned up"}
_ARRAYS = ("WORTH_SUMS", "RESULT_SUMS", "PACE_SUMS", "scales.weighed")


@dataclass(frozen=True)
class Weighing:
    """Makes a batch weigh the cards. Seats are given cards now and then, so its other counts are of no real game."""

    usual: tuple[int, ...] = ()  # each seat's chance of winning, of CERTAIN; a good guess narrows the intervals
    par: int = 0  # where there are no rivals, a payoff above this counts as a win
    doubted: tuple[str, ...] = ()  # the words of cards for sale that are given more often than the rest
    aside: tuple[str, ...] = ()  # and of those that start out of play


class Scales:
    def __init__(self, game: Game, engine: Engine, weighing: Weighing) -> None:
        self._rules, self._engine = game.rules, engine
        engine.write("USUAL_CHANCE", weighing.usual or [CERTAIN // max(game.rules.sides, 2)] * game.players)
        engine.write("scales.par", [weighing.par])
        for name, words in (("scales.doubted", weighing.doubted), ("scales.aside", weighing.aside)):
            engine.write(name, [sum(game.rules.deck.by_name[fold(word)] for word in words)])
        engine.call("open_scales")
        self._sums = [engine.read(name) for name in _ARRAYS]
        self._piles = engine.read("FIRST_FELLOW")

    def assign(self, games: range) -> None:
        self._engine.write("scales.end", [games.stop])

    def collect(self) -> None:
        """Sums are moved out as they come, so that none outgrows the kernel's numbers."""
        found = [self._engine.read(name) for name in _ARRAYS]
        self._piles = self._engine.read("FIRST_FELLOW")
        self._sums = [list(map(add, old, new)) for old, new in zip(self._sums, found, strict=True)]
        for name, each in zip(_ARRAYS, found, strict=True):
            self._engine.write(name, [0] * len(each))

    def weighed(self) -> Weighed:
        cards, results, pace, (games,) = self._sums
        words = [self._rules.deck.names[next(members(group))] for group in alike(self._rules)]
        luck: dict[str, dict[str, CardLuck]] = {}
        for slot, at in enumerate(range(0, len(cards), rows.WORTH_WIDTH)):
            times, *gain = cards[at : at + rows.WORTH_WIDTH]
            if times or any(gain):
                way, group = divmod(slot, len(words))
                luck.setdefault(WAYS[way], {})[words[group]] = CardLuck(times, Ratio(*gain), self._piles[slot])
        chances = tuple(Sums(games, *results[at : at + 2]) for at in range(0, len(results), 2))
        return Weighed({way: dict(sorted(luck[way].items())) for way in sorted(luck)}, chances, *pace)
