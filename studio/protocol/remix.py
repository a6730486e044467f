"""Remixing without typing. `original` is the game as it was opened, which a change that is taken back returns to."""

from collections.abc import Callable

from cardwright.dsl.tools.rules_text import RulesText
from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.session import Session, operation
from cardwright.workbench.errors import Refusal
from cardwright.workbench.remix import blocks, canvas, game_card, settings, switches
from cardwright.workbench.remix.change import Edit, make_change
from cardwright.workbench.remix.subject import Subject


@operation
def controls(session: Session, project: Project, original: Project) -> dict[str, object]:
    subject = _subject(session, project, original)
    return {
        "card": game_card.game_card(subject),
        "settings": settings.settings(subject),
        "sections": switches.sections(subject),
        "slots": canvas.slots(subject),
    }


@operation
def set_title(session: Session, project: Project, original: Project, title: str) -> dict[str, object]:
    return _changed(session, project, original, lambda subject: game_card.set_title(subject, title))


@operation
def set_players(session: Session, project: Project, original: Project, fewest: int, most: int) -> dict[str, object]:
    return _changed(session, project, original, lambda subject: game_card.set_players(subject, fewest, most))


@operation
def set_setting(
    session: Session, project: Project, original: Project, name: str, entries: list[str], reset: bool = False
) -> dict[str, object]:
    return _changed(session, project, original, lambda subject: settings.set_setting(subject, name, entries, reset))


@operation
def switch_rule(session: Session, project: Project, original: Project, title: str, on: bool) -> dict[str, object]:
    return _changed(session, project, original, lambda subject: switches.switch_rule(subject, title, on))


@operation
def change_blocks(
    session: Session, project: Project, original: Project, add: str | None = None, drop: str | None = None
) -> dict[str, object]:
    return _changed(session, project, original, lambda subject: blocks.change_blocks(subject, add, drop))


def _subject(session: Session, project: Project, original: Project) -> Subject:
    game, text = session.rules(project), RulesText(project.files[project.main])
    if text.header.form == "library":
        raise Refusal("This file is a library of blocks, and not a game. Change it under Rules.")
    return Subject(game, text, original.files[original.main], lambda new: _with(project, new).source())


def _with(project: Project, text: str) -> Project:
    return project.with_files({project.main: text})


def _changed(
    session: Session, project: Project, original: Project, edit: Callable[[Subject], Edit]
) -> dict[str, object]:
    """The change, and the controls as they are after it."""
    subject = _subject(session, project, original)
    change = make_change(subject, edit(subject))
    return {"change": change, "controls": controls(session, _with(project, change.text), original)}
