"""Files that are dropped in, and text that is pasted."""

import base64
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import load_rules
from cardwright.dsl.source import bundled_games
from cardwright.dsl.typed.nodes import Checked
from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.session import Session, operation
from cardwright.workbench.errors import Refusal
from cardwright.workbench.transfer.arrival import Offer, Opening, Trouble, receive, troubles_of
from cardwright.workbench.transfer.game_files import GameFiles
from cardwright.workbench.transfer.gather import named_files
from cardwright.workbench.transfer.kinds import File

if TYPE_CHECKING:
    from cardwright.export.formats.read import Design


@dataclass(frozen=True)
class Game:
    project: Project
    title: str | None  # None while it has mistakes
    lacks: list[str]  # the files that it names and does not have
    made_of: str
    file: str
    notes: tuple[str, ...]
    save: str | None


@dataclass(frozen=True)
class Change:
    label: str
    changed: dict[str, str | None]
    lacks: list[str]


@dataclass(frozen=True)
class Canvas:
    text: str
    title: str | None
    blocks: list[str]
    holds_rules: bool
    is_of_work: bool  # it has lost its rules, and began as an export of the work that is open


@dataclass(frozen=True)
class Received:
    games: list[Game]
    changes: list[Change]
    design: Canvas | None
    troubles: list[Trouble]


@operation
def read(session: Session, files: list[dict[str, str]], project: Project | None = None) -> Received:
    """Each file has a `name`, and its `data` in base 64. `project` is the work that is open."""
    try:
        given = [(file["name"], base64.b64decode(file["data"], validate=True)) for file in files]
    except (ValueError, LookupError, TypeError):
        raise Refusal("These files did not arrive whole. Drop them in again.") from None
    arrival = receive(given, project.game_files() if project else None)
    canvas, troubles = None, arrival.troubles
    if arrival.design:
        try:
            canvas = _canvas(session, arrival.design, project)
        except RulesError as error:
            troubles += troubles_of(arrival.design.path, error)
    changes = [_change(project, offer) for offer in arrival.offers] if project else []
    return Received([_game(session, each) for each in arrival.openings], changes, canvas, troubles)


def _game(session: Session, opening: Opening) -> Game:
    project = Project.of(opening.game)
    rules = _rules(session, project)
    title = rules.merged.title.text if rules else None
    return Game(project, title, _lacks(opening.game), opening.made_of, opening.file, opening.notes, opening.save)


def _rules(session: Session, project: Project) -> Checked | None:
    try:
        return session.rules(project)
    except RulesError:
        return None


def _lacks(game: GameFiles) -> list[str]:
    return [each.file for each in named_files(game) if each.lacking]


def _change(before: Project, offer: Offer) -> Change:
    after = Project.of(offer.game).files
    changed = {name: after.get(name) for name in before.files | after if after.get(name) != before.files.get(name)}
    return Change(offer.label, changed, _lacks(offer.game))


def _canvas(session: Session, file: File, work: Project | None) -> Canvas:
    from cardwright.export.formats.models import block_ids
    from cardwright.export.incoming.recognise import narrates

    found = _design(file.text)
    blocks = [palette.blocks()[id].display for id in dict.fromkeys(block_ids(found.state.mechanics))]
    rules = _rules(session, work) if work and not found.embedded else None
    is_of_work = rules is not None and narrates(found.state, rules)
    return Canvas(file.text, found.title, blocks, found.embedded is not None, is_of_work)


def _design(text: str) -> "Design":
    from cardwright.export.formats.read import parse_design  # slow to import

    return parse_design(text, "the design")


@operation
def design(session: Session, text: str, bundled: str | None = None, onto: Project | None = None) -> dict[str, object]:
    """A game of a design: a remix of a bundled game or of any other, if one is given. It is tried in random games."""
    from cardwright.workbench.import_design import Advice
    from cardwright.workbench.transfer.designs import game_of_design

    advice = Advice(
        onto_own="open those rules, drop this file in again, and build on them",
        onto_any="choose that game to build on",
        ask_why="choose it to build on, to see why",
        by_hand="in a remix of it",
        reason="for the reason below",
        ending=".",
        gives_commands=False,
    )
    try:
        untitled = f"my {(_base_title(session, bundled, onto) or 'design').removeprefix('My ')}"
        game, notes = game_of_design(_design(text), onto.game_files() if onto else bundled, advice, untitled)
    except RulesError as error:
        raise Refusal("The rules that this would build on have a mistake.", error.diagnostics) from None
    project = Project.of(game)
    return {"project": project, "title": session.rules(project).merged.title.text, "notes": notes}


def _base_title(session: Session, bundled: str | None, onto: Project | None) -> str | None:
    """Raises RulesError."""
    if onto:
        return session.rules(onto).merged.title.text
    return load_rules(bundled_games()[bundled]).merged.title.text if bundled in bundled_games() else None
