"""A game as files to take away."""

import base64
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.dsl.diagnostics import Diagnostic, RulesError
from cardwright.dsl.typed.nodes import Checked
from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.session import Session, operation
from cardwright.workbench.transfer.sharing import download_of

if TYPE_CHECKING:
    from cardwright.export.outgoing.export import Format


@dataclass(frozen=True)
class Exported:
    name: str
    text: str | None  # None if it is refused
    diagnostics: list[Diagnostic]  # of the export, without the warnings that the rules have anyway


@operation
def builder(session: Session, project: Project) -> dict[str, object]:
    """What boardgameBuilder takes."""
    from cardwright.export.formats.link import TOOL  # slow to import
    from cardwright.export.outgoing.credits import how_known

    rules, stem = session.rules(project), Path(project.main).stem
    return {
        "game_file": _exported(rules, "markdown", f"{stem}.md"),
        "blocks": _exported(rules, "json", f"{stem}.json"),
        "how_known": how_known(rules),
        "address": TOOL,
    }


def _exported(rules: Checked, format: "Format", name: str) -> Exported:
    from cardwright.export.outgoing.export import export

    try:
        made = export(rules, format)
        text, found = made.text, list(made.diagnostics)
    except RulesError as error:
        text, found = None, error.diagnostics
    return Exported(name, text, [each for each in found if each not in rules.warnings])


@operation
def files(session: Session, project: Project) -> dict[str, str]:
    """The rules file, or a zip if there are more files, in base 64. They may have mistakes."""
    name, data = download_of(project.game_files())
    return {"name": name, "data": base64.b64encode(data).decode()}
