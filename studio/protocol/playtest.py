"""Playtests and comparisons. The page starts one, and then asks for a slice after another until it has the report."""

from dataclasses import dataclass, replace

from cardwright.dsl.load import Variant
from cardwright.playtest.lab.comparison import paired_order
from cardwright.playtest.lab.measures.ladder import EXPERT, QUICK, STRONG
from cardwright.playtest.lab.wording.voice import Voice
from cardwright.playtest.runs.orders import Order, Version
from cardwright.playtest.seats import Seat
from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.session import SLICE_SECONDS, Session, operation
from cardwright.workbench.errors import Refusal
from cardwright.workbench.lab.earlier import earlier
from cardwright.workbench.lab.links import line_after_edits
from cardwright.workbench.lab.prices import price_sweep, priced
from cardwright.workbench.lab.progress import FirstResults, Progress
from cardwright.workbench.lab.reading import Reading, read
from cardwright.workbench.lab.run import Run

SIZES = {"Quick": 50, "Standard": 200, "Thorough": 1000}
MOST_GAMES = 100_000  # a comparison keeps every game, in a browser's memory
MOST_SEED = 999_999_999
# With "both", experts join a playtest after the bots, and stay out of a comparison, as in the commands.
_SEATS = {"both": STRONG, "strong": STRONG, "experts": EXPERT, "stronger": Seat("bot", 1000), "random": Seat("random")}
_VOICE = Voice(
    seated={
        str(STRONG): "a strong bot",
        str(QUICK): "a quick bot",
        str(EXPERT): "an expert",
        str(_SEATS["stronger"]): "a very strong bot",
        "random": "a random player",
    },
    to_play_more="To play more, raise Games under More choices.",
    to_deal_afresh="run it again with another Seed, under More choices,",
    to_test_rules="to test one, switch it off in Remix and press Compare",
    to_add_experts="",
    whole_paths=False,
)


@dataclass(frozen=True)
class Choices:
    sizes: dict[str, int]
    most_games: int
    most_seed: int
    players: list[int]
    compared_with: str | None
    why_not: str | None  # there is nothing to compare with
    priced: list[str]  # the names of the cards for `sweep`


@dataclass(frozen=True)
class Step:
    progress: Progress
    first: FirstResults | None  # while experts are still to come, or at work
    report: Reading | None  # once the run is over, and forgotten


@operation
def choices(session: Session, project: Project, original: Project | None = None) -> Choices:
    rules = session.rules(project)
    players = [*range(rules.merged.players.fewest, rules.merged.players.most + 1)]
    try:
        called, why_not = earlier(rules, original.source if original else None).called, None
    except Refusal as why:
        called, why_not = None, str(why)
    return Choices(SIZES, MOST_GAMES, MOST_SEED, players, called, why_not, priced(rules))


@operation
def start(
    session: Session,
    project: Project,
    games: int = SIZES["Standard"],
    players: int | None = None,
    seed: int = 0,
    who: str = "both",
) -> str:
    """The run's name. With nothing but a project, it is the run of `cardwright playtest`."""
    version = _version(project, games, players, seed, who)
    order = Order(version, _table(who, version), games, seed)
    return session.kept.add(Run(order, experts="if worth the wait" if who == "both" else "never"))


@operation
def compare(
    session: Session,
    project: Project,
    original: Project | None = None,
    games: int = SIZES["Standard"],
    players: int | None = None,
    seed: int = 0,
    who: str = "both",
) -> str:
    """As `start`, for the run of `cardwright compare`."""
    now = _version(project, games, players, seed, who)
    before = earlier(now.game.rules, original.source if original else None)
    then = Version.open(before.source, Variant(before.players_beside(now.game.players)))
    base, other = (paired_order(each, _table(who, each), games, seed) for each in (then, now))
    return session.kept.add(Run(other, (before.names, base)))


@operation
def sweep(
    session: Session,
    project: Project,
    card: str,
    games: int = SIZES["Standard"],
    players: int | None = None,
    seed: int = 0,
    who: str = "both",
) -> str:
    """As `start`, for the run of `cardwright compare --sweep` over one card's price."""
    version = _version(project, games, players, seed, who)
    seats = (QUICK,) * version.game.players if who == "both" else _table(who, version)
    return session.kept.add(Run(paired_order(version, seats, games, seed), sweep=price_sweep(version.game.rules, card)))


@operation
def advance(session: Session, run: str) -> Step:
    with session.kept.working(run, Run) as going:
        going.proceed(SLICE_SECONDS)
    return Step(going.tracker.progress(), going.tracker.first, _finished(session, run, going) if going.report else None)


@operation
def stop(session: Session, run: str) -> Reading | None:
    """What the finished games show, marked as interrupted; None if there are none."""
    going = session.kept.get(run, Run)
    going.stop()
    report = _finished(session, run, going)
    return report if going.tracker.has_results else None


@operation
def follow(session: Session, line: int, before: str, after: str) -> int:
    """Where a line of a report's file stands after the edits that have been made since."""
    return line_after_edits(line, before, after)


def check_numbers(games: int, players: int | None, seed: int, fewest_games: int = 1) -> None:
    """Raises Refusal."""
    limits = (("number of games", games, fewest_games, MOST_GAMES), ("seed", seed, 0, MOST_SEED))
    for what, number, lowest, highest in limits:
        if type(number) is not int or not lowest <= number <= highest:
            raise Refusal(f"The {what} is a whole number from {lowest} to {highest:,}.")
    if not (players is None or type(players) is int):
        raise Refusal("The number of players is a whole number.")


def _version(project: Project, games: int, players: int | None, seed: int, who: str) -> Version:
    check_numbers(games, players, seed)
    if who not in [*_SEATS]:
        raise Refusal("A playtest is played by experts, strong bots, very strong bots or random players.")
    return Version.open(project.source(), Variant(players))


def _table(who: str, version: Version) -> tuple[Seat, ...]:
    return (_SEATS[who],) * version.game.players


def _finished(session: Session, name: str, run: Run) -> Reading:
    session.kept.drop(name)
    shorter = run.order.games < SIZES["Thorough"]
    advice = "To play more, choose Thorough, or raise Games under More choices."
    return read(run, replace(_VOICE, to_play_more=advice) if shorter else _VOICE)
