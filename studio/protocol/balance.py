"""Searching for better numbers. The page starts a search, asks for slice after slice, and may apply what it found."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from cardwright.dsl.load import Variant
from cardwright.dsl.spelling import sentence
from cardwright.playtest.balance import dials
from cardwright.playtest.balance.findings import remarks
from cardwright.playtest.balance.report import Balance
from cardwright.playtest.balance.search import GAMES, SEAT, Task
from cardwright.playtest.balance.sheet import balance_sheet
from cardwright.playtest.lab.report import as_json
from cardwright.playtest.lab.wording.voice import Voice
from cardwright.playtest.runs.orders import Version
from cardwright.playtest.seats import Seat
from cardwright.studio.protocol.playtest import MOST_SEED, check_numbers
from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.session import SLICE_SECONDS, Forgotten, Session, operation
from cardwright.studio.protocol.wording import for_the_studio
from cardwright.workbench.balance import apply as applying
from cardwright.workbench.balance.run import Progress, Run
from cardwright.workbench.cards.sheets import heading_of
from cardwright.workbench.errors import Refusal
from cardwright.workbench.lab.reading import Found, Section, section

SIZES = {"Quick": GAMES // 4, "Standard": GAMES, "Thorough": GAMES * 4}
_STOPPED = "the stopped search"
_SEATS = {"expert": SEAT, "random": Seat("random")}
_VOICE = Voice(
    seated={str(SEAT): "an expert bot", "random": "a random player"},
    to_play_more="To play more, choose a more thorough search.",
)


@dataclass(frozen=True)
class Number:
    """Something that can be varied, with the range that it has unless the designer gives another."""

    name: str
    label: str
    low: int
    high: int
    now: str  # a setting's value
    cards: list[dict[str, str]]  # for a number on cards, the `name` and `label` of each card's own


@dataclass(frozen=True)
class Choices:
    numbers: list[Number]
    players: list[int]
    has_rivals: bool
    sizes: dict[str, int]
    most_seed: int


@dataclass(frozen=True)
class Reading:
    title: str
    subtitle: str
    findings: list[Found]
    sections: list[Section]
    caveat: str
    values: dict[str, str]  # for `apply`
    improved: bool
    json: str


@dataclass(frozen=True)
class Step:
    progress: Progress
    report: Reading | None  # once the search is over, and forgotten


class _Search(NamedTuple):
    task: Task
    run: Run


@operation
def choices(session: Session, project: Project) -> Choices:
    game = session.game(project)
    numbers, allowed = [], game.rules.merged.players
    for name in (*dials.card_numbers(game.rules), *dials.number_settings(game)):
        try:
            found = dials.read_dials([name], game)
        except dials.CannotBalance:  # only cards of which there are no copies have it
            continue
        low, high = min(each.values[0] for each in found), max(each.values[-1] for each in found)
        cards = [{"name": each.name, "label": each.card} for each in found if each.card]
        numbers.append(Number(name, heading_of(name), low, high, game.settings.get(name, ""), cards))
    players = [*range(allowed.fewest, allowed.most + 1)]
    return Choices(numbers, players, allowed.most > 1 and game.rules.teams != 1, SIZES, MOST_SEED)


@operation
def start(
    session: Session,
    project: Project,
    vary: list[str],
    aims: list[str] | None = None,
    games: int = GAMES,
    players: int | None = None,
    seed: int = 0,
    who: str = "expert",
) -> str:
    """The search's name. It is that of `cardwright balance` with the same `--vary` and `--aim`."""
    check_numbers(games, players, seed, fewest_games=10)
    if who not in [*_SEATS]:
        raise Refusal("A search is played by expert bots or random players.")
    if not all(isinstance(each, list) and all(isinstance(text, str) for text in each) for each in (vary, aims or [])):
        raise Refusal("What to vary, and the aims, are lists of names.")
    version = Version.open(project.source(), Variant(players))
    try:
        task = Task.read(version, vary, aims or (), (_SEATS[who],) * version.game.players, games, seed)
    except dials.CannotBalance as error:
        raise Refusal(sentence(for_the_studio(str(error)))) from None
    with suppress(Forgotten):
        if (stopped := session.kept.get(_STOPPED, _Search)).task == task:
            session.kept.drop(_STOPPED)
            return session.kept.add(stopped)
    return session.kept.add(_Search(task, Run(task)))


@operation
def advance(session: Session, run: str) -> Step:
    with session.kept.working(run, _Search) as (_, going):
        going.proceed(SLICE_SECONDS)
    if going.report:
        session.kept.drop(run)
    return Step(going.progress(), _read(going.report) if going.report else None)


@operation
def stop(session: Session, run: str) -> None:
    """The last search that was stopped goes on from where it was, if the same one is started again."""
    with suppress(Forgotten):
        session.kept.add(session.kept.get(run, _Search), _STOPPED)
    session.kept.drop(run)


@operation
def apply(session: Session, project: Project, values: dict[str, str]) -> applying.Applied:
    if not (isinstance(values, dict) and all(isinstance(each, str) for each in values.values())):
        raise Refusal("These are not the changes of a search.")
    return applying.apply(project.files, project.main, lambda files: Project(project.main, files).source(), values)


def _read(report: Balance) -> Reading:
    sheet = balance_sheet(report, _VOICE)
    missed = {each.measure for each in report.measures if each.verdict == "missed"} | {"unmendable", "side-effect"}
    return Reading(
        sheet.title,
        sheet.subtitle,
        [Found(each.topic, each.text, each.topic in missed, [], False) for each in remarks(report, _VOICE)],
        [section(table) for table in sheet.tables],
        sheet.caveat,
        {each.name: each.after for each in report.changes},
        report.improved,
        as_json(report),
    )
