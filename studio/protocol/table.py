"""The table. A match is kept under an id; when that is forgotten, the page takes it up again from its save."""

from dataclasses import dataclass, replace

from cardwright.dsl.diagnostics import RulesError
from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime.errors import RunError
from cardwright.playtest.lessons import Lesson
from cardwright.playtest.seats import Kind
from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.session import Session, operation
from cardwright.workbench.errors import Refusal
from cardwright.workbench.table.drawn.bars import Bar
from cardwright.workbench.table.drawn.log import Entry, entries
from cardwright.workbench.table.drawn.review import Closing
from cardwright.workbench.table.drawn.showing import Hint, Picking, RuleText, Showing
from cardwright.workbench.table.drawn.sitting import Change, Sitting
from cardwright.workbench.table.drawn.voice import LONGEST_NAME
from cardwright.workbench.table.match import Match
from cardwright.workbench.table.start import new_match, read_seats, take_up


@dataclass(frozen=True)
class Chair:
    kind: Kind
    name: str  # as it was given; it may be empty


@dataclass(frozen=True)
class Seating:
    """How a match began."""

    chairs: list[Chair]
    seed: str  # it may be too large for the page to hold as a number


@dataclass(frozen=True)
class Seated:
    match: str
    seating: Seating
    showing: Showing
    change: Change | None = None


@dataclass(frozen=True)
class Learnt:
    lesson: str  # for the page to keep
    notice: str | None
    showing: Showing


@operation
def start(session: Session, project: Project, chairs: list[dict[str, str]] | None = None, seed: str = "") -> Seated:
    """By default a person plays against as few bots as the game allows, with a new seed."""
    game = _compiled(session, project, len(chairs) if chairs else None)
    seats = read_seats(",".join(chair["kind"] for chair in chairs) if chairs else None, game.players)
    match = new_match(game, seats, _seed(seed))
    match.people = tuple(chair.get("name", "")[:LONGEST_NAME] for chair in chairs or ())
    return _seat(session, match, project)


@operation
def again(session: Session, match: str, project: Project) -> Seated:
    """The same players and the next seed. It is by the old rules only if the new ones cannot be played."""
    old = _sitting(session, match).match
    try:
        old.again(_game(session, project, old))
    except (RulesError, RunError):
        old.again()
    return _follow(session, match, project)


@operation
def resume(session: Session, save: str, project: Project) -> Seated:
    from cardwright.interpreter.saves import read_save  # pydantic is slow to import

    return _seat(session, take_up(read_save(save)), project)


@operation
def reload(session: Session, match: str, project: Project, go_back: bool = False) -> Seated:
    return _follow(session, match, project, go_back=go_back)


@operation
def counts(session: Session, project: Project) -> list[int]:
    """The numbers of players that the rules allow as they now stand."""
    allowed = session.rules(project).merged.players
    return list(range(allowed.fewest, allowed.most + 1))


@operation
def save(session: Session, match: str) -> str:
    """It holds every shuffle: the page keeps it, and never shows it."""
    return _sitting(session, match).match.save()


@operation
def close(session: Session, match: str) -> None:
    session.kept.drop(match)


@operation
def step(session: Session, match: str, starts: list[list[str]]) -> Picking:
    return _sitting(session, match).table.picking([tuple(start) for start in starts])


@operation
def play(session: Session, match: str, move: str) -> Showing:
    return _sitting(session, match).play(move)


@operation
def advance(session: Session, match: str, hurry: bool = False) -> Showing:
    return _sitting(session, match).advance(hurry=hurry)


@operation
def learn(session: Session, match: str, kept: str | None = None) -> float | Learnt:
    """A slice of it. `kept` is the last lesson that the page was given, which may be for other rules."""
    sitting = _sitting(session, match)
    reached = sitting.tutor.learn(kept)
    return Learnt(reached.to_json(), reached.notice, sitting.changed()) if isinstance(reached, Lesson) else reached


@operation
def give_up_learning(session: Session, match: str, project: Project) -> Seated:
    _sitting(session, match).tutor.give_up()
    return _follow(session, match, project)


@operation
def uncover(session: Session, match: str) -> Showing:
    return _sitting(session, match).uncover()


@operation
def undo(session: Session, match: str) -> Showing:
    return _sitting(session, match).undo()


@operation
def concede(session: Session, match: str) -> Showing:
    return _sitting(session, match).concede()


@operation
def why(session: Session, match: str, words: list[str]) -> list[Bar]:
    """Of a barred button."""
    return _sitting(session, match).table.bars.of_all([tuple(words)])


@operation
def why_not(session: Session, match: str, starts: list[list[str]], spot: str) -> list[Bar]:
    """Of a card or a player that is not lit."""
    return _sitting(session, match).table.bars.at([tuple(start) for start in starts], spot)


@operation
def about(session: Session, match: str, card: str) -> list[RuleText]:
    return _sitting(session, match).table.about(card)


@operation
def hints(session: Session, match: str) -> list[Hint]:
    return _sitting(session, match).table.hints()


@operation
def log(session: Session, match: str) -> list[Entry]:
    table = _sitting(session, match).table
    return entries(table.voice, table.view.events)


@operation
def review(session: Session, match: str) -> float | Closing:
    return _sitting(session, match).review()


def _sitting(session: Session, match: str) -> Sitting:
    return session.kept.get(match, Sitting)


def _seed(text: str) -> int | None:
    digits = (text := str(text).strip()).removeprefix("-")
    if text and not (digits.isascii() and digits.isdigit() and len(digits) <= 19):
        raise Refusal("A seed is a whole number of at most 19 digits, such as 7.")
    return int(text) if text else None


def _seat(session: Session, match: Match, project: Project) -> Seated:
    match.file = project.main
    return _follow(session, session.kept.add(Sitting(match)), project)


def _game(session: Session, project: Project, match: Match) -> Game:
    """A save from the terminal may have settings of its own, which hold for the rest of its game."""
    variant, players = match.state.game.variant, match.state.game.players
    if variant.settings or variant.without:
        return Game.open(project.source(), replace(variant, players=players))
    return _compiled(session, project, players)


def _compiled(session: Session, project: Project, players: int | None) -> Game:
    """For the fewest players, it is the game that the rest of the studio has checked already."""
    return session.game(project, None if players == session.rules(project).players else players)


def _follow(session: Session, name: str, project: Project, *, go_back: bool = False) -> Seated:
    sitting = _sitting(session, name)
    try:
        change = sitting.follow(_game(session, project, sitting.match), go_back=go_back)
    except (RulesError, RunError) as error:
        found = error.diagnostics if isinstance(error, RulesError) else [error.diagnostic]
        mistakes = tuple(each for each in found if each.severity == "error")
        goes_on = "so the game goes on under the old ones."
        if mistakes[0].code == "player-count":
            change = Change("players", f"The rules are for another number of players, {goes_on}")
        else:
            change = Change("mistakes", f"The rules have a mistake, {goes_on}", mistakes)
    match = sitting.match
    people = match.people or [""] * len(match.seats)
    chairs = [Chair(seat.kind, person) for seat, person in zip(match.seats, people, strict=True)]
    return Seated(name, Seating(chairs, str(match.origin.seed)), sitting.changed(), change)
