"""What `balance --json` prints. Within one `schema_version`, keys may be added, but none is removed."""

from dataclasses import dataclass
from typing import Literal

from cardwright.playtest.lab.report import About, Finding
from cardwright.playtest.lab.stats import Estimate

Verdict = Literal["met", "missed", "unclear"]
Gain = Literal["better", "worse", "no clear change", "unchanged"]


@dataclass(frozen=True)
class Change:
    """A number that the search changed. `name` and `after` are as `--set` takes them."""

    name: str
    card: str | None
    attribute: str | None
    before: str
    after: str


@dataclass(frozen=True)
class Measure:
    """A figure of the games that confirm the result. One that was no aim has no `wanted` and no `verdict`.

    For `cards` it is how far a card's worth typically is from that of an ordinary card at its price, in winning chance.
    For `seats` it is the gap between the best side and the worst.
    """

    measure: Literal["cards", "seats", "length"]
    unit: Literal["wins", "payoff", "moves", "turns"]
    before: Estimate
    after: Estimate
    gain: Gain | None = None
    wanted: str | None = None
    verdict: Verdict | None = None


@dataclass(frozen=True)
class CardResult:
    """A card's worth, in winning chance against an ordinary card at its price.

    A verdict is `strong` or `weak` where that is sure and beyond the aim, `even` where it is surely within it, and
    otherwise `unknown`.
    """

    card: str
    before: Estimate
    after: Estimate
    verdict_before: str
    verdict_after: str
    varied: bool


@dataclass(frozen=True)
class Unmendable:
    """A card that is too strong or too weak whatever its numbers. Each has its lowest and highest value."""

    card: str
    verdict: Literal["strong", "weak"]
    ranges: dict[str, tuple[int, int]]


@dataclass(frozen=True)
class Skipped:
    """A version that does not validate, does not end or fails in play."""

    settings: dict[str, str]
    problem: str


@dataclass(frozen=True)
class Balance:
    """`game.seed` is the search's. An interrupted search has the changes so far, and no figures."""

    schema_version: Literal[1]
    report: Literal["balance"]
    game: About
    varied: list[str]
    confirmation_seed: int
    search_games: int
    confirmation_games: int
    interrupted: bool
    improved: bool  # the confirmation shows a clear gain in some aim, and no clear loss in any
    findings: list[Finding]
    caveat: str
    changes: list[Change]
    measures: list[Measure]
    cards: list[CardResult]
    unmendable: list[Unmendable]
    skipped: list[Skipped]
