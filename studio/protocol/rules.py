"""The rules as they are being written."""

from cardwright.dsl.diagnostics import RulesError
from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.session import Session, operation


@operation
def check(session: Session, project: Project) -> dict[str, object]:
    try:
        rules = session.rules(project)
    except RulesError as error:
        return {"valid": False, "title": None, "diagnostics": error.diagnostics}
    return {"valid": True, "title": rules.merged.title.text, "diagnostics": rules.warnings}
