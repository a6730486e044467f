"""The thorough check of the Rules tab. The page starts it, and asks for slice after slice until it has the report."""

from dataclasses import dataclass

from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.session import SLICE_SECONDS, Session, operation
from cardwright.workbench.thorough import Progress, ThoroughCheck


@dataclass(frozen=True)
class Step:
    played: int
    games: int
    report: Progress | None  # once the check is over, and forgotten


@operation
def start(session: Session, project: Project) -> str:
    return session.kept.add(ThoroughCheck(project.source()))


@operation
def advance(session: Session, run: str) -> Step:
    with session.kept.working(run, ThoroughCheck) as going:
        progress = going.go_on(SLICE_SECONDS)
    if progress.done:
        session.kept.drop(run)
    return Step(progress.played, progress.games, progress if progress.done else None)


@operation
def stop(session: Session, run: str) -> None:
    session.kept.drop(run)
