"""What a batch of games counts. Everything is an integer, so batches add up to the same whatever their order."""

import json
from dataclasses import asdict, dataclass, field, fields, is_dataclass, replace
from itertools import zip_longest
from typing import Any, Literal, NamedTuple, Self

from cardwright.dsl.diagnostics import Diagnostic, Span

SWING_SCALE = 1000  # a swing of this much is from a certain loss to a certain win

Kind = Literal["won", "tie", "shared loss", "unfinished", "fault"]


class _Counters:
    def __add__(self, other: Self) -> Self:
        assert is_dataclass(self) and not isinstance(self, type)
        return replace(self, **{f.name: _sum(getattr(self, f.name), getattr(other, f.name)) for f in fields(self)})


def _sum(ours: Any, theirs: Any) -> Any:
    if ours is None or theirs is None:
        return theirs if ours is None else ours
    if isinstance(ours, dict):
        # Keys that differ from batch to batch are kept sorted; the others keep their order.
        keys = sorted({*ours, *theirs}) if ours and theirs and ours.keys() != theirs.keys() else ours or theirs
        return {key: _sum(ours.get(key), theirs.get(key)) for key in keys}
    if isinstance(ours, tuple):
        return tuple(_sum(*pair) for pair in zip_longest(ours, theirs))
    return ours + theirs


@dataclass(frozen=True)
class Sums(_Counters):
    """Of some observations: how many, their sum, and the sum of their squares."""

    count: int = 0
    total: int = 0
    squares: int = 0


@dataclass(frozen=True)
class Ratio(_Counters):
    """Two counts taken in each game, summed: enough for an interval on top / bottom that treats a game as one draw."""

    top: int = 0
    bottom: int = 0
    top_squares: int = 0
    bottom_squares: int = 0
    products: int = 0

    @property
    def scatter(self) -> int:
        """The squares of what top / bottom leaves unexplained in each game, summed, times bottom squared."""
        top, bottom = self.top, self.bottom
        return bottom**2 * self.top_squares - 2 * top * bottom * self.products + top**2 * self.bottom_squares


@dataclass(frozen=True)
class RuleCounts(_Counters):
    """All the rules of one title, in the `Tally.sampled` games. A decision counts once for a title.

    `offers`, `fires` and `bars` say what the title's rules are able to do, and so which counters mean something.
    """

    offers: bool = False  # moves: it is an action or a reaction, or it has a `choose`
    fires: bool = False  # it is a trigger or an ending, or it runs the setup, a phase or the turn
    bars: bool = False  # it has a `forbid`
    possible: int = 0  # decisions at which it offered a legal move (declining to answer is no move of a reaction's)
    chosen: int = 0
    games_possible: int = 0
    games_chosen: int = 0
    taken: Ratio = Ratio()  # chosen over possible, at those decisions where something else could be done instead
    fired: int = 0  # the times that it ran; for a trigger, the setup or a phase, only those that changed something
    games_fired: int = 0
    barred: int = 0  # decisions at which it barred a move that nothing else did
    games_barred: int = 0

    def __add__(self, other: Self) -> Self:
        able = {name: getattr(self, name) or getattr(other, name) for name in ("offers", "fires", "bars")}
        return replace(super().__add__(other), **able)


@dataclass(frozen=True)
class Leads(_Counters):
    """Who was ahead by one measure, in the sampled games that ended. While rivals are level, the old leader stays."""

    changes: Sums = Sums()  # in each game, how often the lead passed from one side to another
    decided: int = 0  # games with both winners and losers
    comebacks: int = 0  # those of them in which a loser led after half of the moves
    confirmed: int = 0  # those of them in which a winner led at the end


@dataclass(frozen=True)
class CardLuck(_Counters):
    """How often chance handed a card out in one way. `gain` is about what each time did to the chance of winning."""

    times: int = 0
    gain: Ratio = Ratio()
    pile: int = 0  # the same for cards that are drawn from one pile; the larger is the better guess

    def __add__(self, other: Self) -> Self:
        return replace(super().__add__(other), pile=max(self.pile, other.pile))


@dataclass(frozen=True)
class Weighed(_Counters):
    """Of games in which cards are weighed. `playtest.worth.estimate` makes each card's worth of it."""

    # By "given", "picked", "drawn" or "turned up", then by the card's word; the first's, where several count as one.
    luck: dict[str, dict[str, CardLuck]] = field(default_factory=dict)
    chances: tuple[Sums, ...] = ()  # by seat: its results, with a win as CERTAIN
    fuel: int = 0  # about the moves, real and imagined
    gifts: int = 0
    free_gifts: int = 0  # those that left the seat its move


@dataclass(frozen=True)
class Fault:
    """A rule that failed in play, which ended these games."""

    diagnostic: Diagnostic
    rule: str | None  # its title
    count: int
    first_game: int  # its index, for `replay`

    def __add__(self, other: Self) -> Self:
        return replace(self if self.first_game < other.first_game else other, count=self.count + other.count)


class Result(NamedTuple):
    """One game."""

    kind: Kind
    winners: tuple[int, ...]
    ending: str  # the title of the rule that ended it; "unfinished"; or "fault"
    length: int  # decisions
    turns: int
    choices: int  # real ones
    payoffs: tuple[int, ...]  # empty as for `Tally.payoffs`
    # If the game was sampled and ended, one for each key of `Tally.leads`, in the same order; else empty.
    lead_changes: tuple[int, ...] = ()
    comebacks: tuple[int, ...] = ()


@dataclass(frozen=True)
class Tally(_Counters):
    """`games` = `won` + `ties` + `shared_losses` + `unfinished` + `faulted`. Add only tallies of different games.

    A game has *ended* unless it is unfinished or faulted. `Tally()` is the tally of no games.
    """

    games: int = 0
    decisions: int = 0  # in all games, forced ones too
    simulations: int = 0  # those that bots ran to choose moves; a forced move takes none
    expert_games: int = 0  # those with an expert whose lesson helps; other experts play as bots
    won: int = 0  # games with at least one winner
    wins: tuple[int, ...] = ()  # by seat; partners and joint winners each count one
    ties: int = 0
    shared_losses: int = 0  # everyone lost
    unfinished: int = 0  # stopped at the move limit
    faults: dict[str, Fault] = field(default_factory=dict)  # by place, code and rule

    # Of the games that ended.
    endings: dict[str, int] = field(default_factory=dict)  # by rule title; only those that happened
    payoffs: tuple[Sums, ...] = ()  # by seat; empty unless the game has a `payoff`
    length: Sums = Sums()  # decisions
    lengths: dict[int, int] = field(default_factory=dict)  # how many games had each length
    turns: Sums = Sums()  # 0 in a game that takes no turns
    choices: Sums = Sums()  # real choices: decisions with more than one legal move
    choices_by_turns: int = 0  # the sum of each game's choices times its turns

    # Only with `detail`, and of a sample: every game with a bot in it, and some of the others, by their index.
    sampled: int = 0
    rules: dict[str, RuleCounts] = field(default_factory=dict)  # by title; none for one that only shows or changes
    leads: dict[str, Leads] = field(default_factory=dict)  # by "highest score" and "lowest score", or "winning chance"
    # By rule title, then by the name of the card played ("" for none), in units of SWING_SCALE; only bots' moves.
    # A swing is the mover's chance after the move, less their chance in the same position had they held some other
    # unseen card and moved at random. Both are estimated by random playouts. `batch.swings_by_kind` groups them.
    swings: dict[str, dict[str, Sums]] = field(default_factory=dict)

    results: dict[int, Result] = field(default_factory=dict)  # by game index; only with `keep_games`
    weighed: Weighed | None = None  # only with `weighing`

    def __add__(self, other: Self) -> Self:
        summed = _Counters.__add__(replace(self, results={}), replace(other, results={}))
        return replace(summed, results=dict(sorted((self.results | other.results).items())))

    @property
    def faulted(self) -> int:
        return sum(fault.count for fault in self.faults.values())

    @property
    def choices_a_turn(self) -> Ratio:
        choices, turns = self.choices, self.turns
        return Ratio(choices.total, turns.total, choices.squares, turns.squares, self.choices_by_turns)

    @property
    def lead(self) -> tuple[str, Leads] | None:
        """The measure that most often agreed with who won: so the lowest score, where points are bad."""
        return max(self.leads.items(), key=lambda item: item[1].confirmed, default=None)

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @staticmethod
    def from_json(text: str) -> "Tally":
        """Raises ValueError unless `to_json` wrote the text."""
        try:
            return Tally(**{name: _READERS.get(name, int)(value) for name, value in json.loads(text).items()})
        except (AttributeError, KeyError, TypeError) as error:
            raise ValueError(f"this is not a tally: {error}") from error


def _fault(data: dict[str, Any]) -> Fault:
    diagnostic = data.pop("diagnostic")
    return Fault(Diagnostic(Span(**diagnostic.pop("span")), **diagnostic), **data)


def _each(read: Any, key: Any = str) -> Any:
    return lambda data: {key(name): read(value) for name, value in data.items()}


def _sums(data: dict[str, int]) -> Sums:
    return Sums(**data)


def _weighed(data: dict[str, Any] | None) -> Weighed | None:
    if data is None:
        return None
    luck = _each(_each(lambda card: CardLuck(card["times"], Ratio(**card["gain"]), card["pile"])))(data.pop("luck"))
    return Weighed(luck, tuple(map(_sums, data.pop("chances"))), **data)


_READERS: dict[str, Any] = {
    "weighed": _weighed,
    "wins": tuple,
    "faults": _each(_fault),
    "endings": _each(int),
    "payoffs": lambda data: tuple(map(_sums, data)),
    "length": _sums,
    "lengths": _each(int, int),
    "turns": _sums,
    "choices": _sums,
    "rules": _each(lambda data: RuleCounts(**data | {"taken": Ratio(**data["taken"])})),
    "leads": _each(lambda data: Leads(**data | {"changes": _sums(data["changes"])})),
    "swings": _each(_each(_sums)),
    "results": _each(lambda data: Result._make(tuple(x) if isinstance(x, list) else x for x in data), int),
}
