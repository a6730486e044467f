"""What `playtest --json` and `compare --json` print. `report.schema.json` is made from these classes.

Within one `schema_version`, keys may be added, but none is removed or changes its meaning.
"""

import json
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Literal

from cardwright.playtest.lab.stats import Estimate
from cardwright.playtest.runs.solo import PayoffIs

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Verdict = Literal["mostly chance", "chance with mitigation", "skill with luck", "mostly skill"]
RuleStatus = Literal["used", "nearly always taken", "never possible", "never chosen", "never applied", "not measured"]
Withheld = Literal["resigning", "always lost", "mostly level", "no edge"]
Status = Literal["played", "invalid", "endless", "fails"]
Absence = Literal["no help", "too few games", "too slow", "broken", "interrupted"]


@dataclass(frozen=True)
class Finding:
    """A sentence or two for the designer. `topic` is stable; the wording of `text` is not."""

    topic: str
    text: str
    depends_on_who_plays: bool = False


@dataclass(frozen=True)
class About:
    """A game as it was asked for, and who played it.

    `lessons` is how many the expert seats took turns to play by. `games_as_bots` counts the games in which
    they played as plain bots do, because their lesson had not helped. `payoff_is` says what stands in for the payoff
    in a game for one player that has none, and that ends with a count of points. `idle_texts` names the cards whose
    text no rule carries out.
    """

    title: str
    players: int
    teams: int
    settings: dict[str, str]
    without: list[str]
    seats: list[str]
    seed: int
    lessons: int = 0
    games_as_bots: int = 0
    payoff_is: PayoffIs | None = None
    idle_texts: list[str] = field(default_factory=list)

    @property
    def sides(self) -> int:
        """The teams, or the players if each plays alone."""
        return self.teams or self.players


@dataclass(frozen=True)
class Count:
    name: str
    games: int
    rate: Estimate


@dataclass(frozen=True)
class Failure:
    """A rule that failed in play. `first_game` counts from 0."""

    rule: str | None
    file: str
    line: int
    code: str
    message: str
    games: int
    first_game: int


@dataclass(frozen=True)
class Fairness:
    """How much more often the best seat or team wins than the worst.

    `clear` and `p_value` allow for the number of pairs of them.
    """

    best: int
    worst: int
    gap: Estimate
    clear: bool
    more_games: int
    p_value: float = 1.0


@dataclass(frozen=True)
class PayoffGap:
    """How much more the best seat is paid than the worst, on average. The rest is as for `Fairness`."""

    best: int
    worst: int
    gap: Estimate
    clear: bool
    more_games: int
    p_value: float


@dataclass(frozen=True)
class Underrated:
    """A kind of move that bots misjudge, and the titles of the rules that allow it."""

    moves: Literal["bluffs", "hints"]
    rules: list[str]


@dataclass(frozen=True)
class Lead:
    """Changes of the lead in a game, and the share of games whose winner was behind half way."""

    measure: str
    changes: Estimate
    comebacks: Estimate


@dataclass(frozen=True)
class RuleUse:
    """The rules of one title, in the `sampled` games. `taken` is of the decisions that had another move too."""

    title: str
    status: RuleStatus
    is_choice: bool
    possible: int
    chosen: int
    taken: Estimate
    fired: int
    barred: int
    games_used: Estimate


@dataclass(frozen=True)
class Swing:
    """What playing a kind of card by one rule does to its player's estimated chance, from -1 to 1."""

    rule: str
    card: str
    swing: Estimate
    card_name: str = ""  # as it is printed, where `card` is a card's word


@dataclass(frozen=True)
class CardWorth:
    """What getting a card does to the chance of winning, against an ordinary card at its price, with a 95% interval.

    Cards of one `group` are treated alike by the rules, and share their figures. `way` is how chance handed the card
    out, so many `times`: "given", "picked", "drawn" or "turned up". With no way, the interval is from -1 to 1.
    """

    card: str
    effect: float
    low: float
    high: float
    verdict: Literal["strong", "weak", "even", "unknown"]
    word: str
    group: str
    way: str
    times: int


@dataclass(frozen=True)
class CardGames:
    """The further games that weighed the cards. Most were played without the cards that are `set_aside`."""

    games: int
    seat: str | None
    set_aside: list[str]
    own_cards: bool
    priced: bool
    interrupted: bool


@dataclass(frozen=True)
class Rung:
    """`ahead` is the stronger player's share of the results that told the two apart; 0.5 is no advantage."""

    stronger: str
    weaker: str
    games: int
    ahead: Estimate


@dataclass(frozen=True)
class Match:
    """The games that a match needs to earn a verdict, with an interval. Null if no edge was clear to build on."""

    verdict: Verdict
    games: int | None
    fewest: int | None
    most: int | None


@dataclass(frozen=True)
class Ladder:
    """`possible` lists the verdicts that the intervals leave open. `claim` is the file's chance-or-skill block.

    `verdict` is for a single game, and `matches` has those above it. `withheld` says why games that ended gave none.
    """

    rungs: list[Rung]
    has_chance: bool
    verdict: Verdict | None
    possible: list[Verdict]
    claim: str | None
    agrees: bool | None
    matches: list[Match] = field(default_factory=list)
    withheld: Withheld | None = None
    resigning_rules: list[str] = field(default_factory=list)  # the titles of those that let a player give up


@dataclass(frozen=True)
class Experts:
    """The same deals, played by experts; or why they are `absent`.

    `leads` means that they did better `against_bot` and finished their games, so a reader is shown those first.
    """

    absent: Absence | None
    short_lesson: bool = False
    against_bot: Rung | None = None
    leads: bool = False
    report: "Playtest | None" = None


@dataclass(frozen=True)
class Playtest:
    """games = won + ties + shared_losses + unfinished + faulted. Lists of numbers are by seat.

    It describes the games of `game.seats`. Those of the experts, who join a default playtest, are under `expert`.
    """

    schema_version: Literal[1]
    report: Literal["playtest"]
    games: int
    decisions: int
    simulations: int
    wins: list[int]
    ties: int
    unfinished: int
    won: int
    shared_losses: int
    faulted: int
    interrupted: bool
    game: About
    findings: list[Finding]
    caveat: str
    win_rates: list[Estimate]
    other_results: list[Count]
    fairness: Fairness | None
    payoffs: list[Estimate]
    endings: list[Count]
    faults: list[Failure]
    length: Estimate
    shortest: int | None
    longest: int | None
    turns: Estimate
    choices: Estimate
    choices_a_turn: Estimate
    lead: Lead | None
    sampled: int
    rules: list[RuleUse]
    swings: list[Swing]
    ladder: Ladder | None
    payoff_gap: PayoffGap | None = None
    underrated: list[Underrated] = field(default_factory=list)
    expert: Experts | None = None
    cards: list[CardWorth] = field(default_factory=list)  # by the stronger kind of player
    card_games: CardGames | None = None

    @property
    def by_strength(self) -> "tuple[Playtest, Playtest | None]":
        """The games to lead with, and those of the other kind of player, if it played."""
        experts = self.expert.report if self.expert else None
        return (experts, self) if experts and self.expert and self.expert.leads else (self, experts)


@dataclass(frozen=True)
class RuleChange:
    kind: str
    name: str
    change: Literal["added", "removed", "changed", "reworded", "moved"]
    removed: list[str]
    added: list[str]


@dataclass(frozen=True)
class Change:
    """One measure, before and after.

    `difference` and `p_value` stand alone; `adjusted_p_value`, `clear` and `more_games` allow for all the report's
    `comparisons`. `size` is the difference in standard deviations of the measure from game to game.
    """

    measure: str
    name: str
    is_rate: bool
    before: Estimate
    after: Estimate
    difference: Estimate
    size: float
    p_value: float
    adjusted_p_value: float
    clear: bool
    more_games: int


@dataclass(frozen=True)
class Tried:
    """One version of the game. `problem` says what is wrong with one that is invalid, endless or fails in play.

    `identical` means that every game had the result and the length of the baseline's game with that number. `fairest`
    goes by wins, and `evenest_payoffs` by payoffs. In a sweep of cards' numbers, `cards` has those cards, and
    `fairest` is the variant in which they are nearest to ordinary.
    """

    name: str
    game: About
    status: Status
    problem: str | None
    differences: list[RuleChange]
    games: int
    wins: list[int]
    ties: int
    unfinished: int
    faulted: int
    win_rates: list[Estimate]
    length: Estimate
    fairness: Fairness | None
    identical: bool
    changes: list[Change]
    fairest: bool = False
    near_fairest: bool = False
    payoffs: list[Estimate] = field(default_factory=list)
    payoff_gap: PayoffGap | None = None
    evenest_payoffs: bool = False
    near_evenest_payoffs: bool = False
    underrated: list[Underrated] = field(default_factory=list)
    cards: list[CardWorth] = field(default_factory=list)
    card_games: CardGames | None = None

    @property
    def biggest(self) -> Change | None:
        """The largest clear change, or else the one that came nearest to being clear."""
        return max(self.changes, key=lambda each: each.size if each.clear else -each.p_value, default=None)


@dataclass(frozen=True)
class Comparison:
    """`variants` are ranked for each-rule, most lost first. `planned` is how many there would be, uninterrupted."""

    schema_version: Literal[1]
    report: Literal["compare"]
    mode: Literal["pair", "each-rule", "sweep"]
    games: int
    planned: int
    interrupted: bool
    comparisons: int
    clear_difference: bool
    findings: list[Finding]
    caveat: str
    baseline: Tried
    variants: list[Tried]


def as_json(report: "DataclassInstance") -> str:
    # Rounded, since the last digits of a float depend on the platform's mathematics library.
    rounded = json.loads(json.dumps(asdict(report), allow_nan=False), parse_float=lambda x: float(f"{float(x):.9g}"))
    return json.dumps(rounded, indent=2) + "\n"
