"""Links that hold a whole game."""

from dataclasses import dataclass

from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.session import Session, operation
from cardwright.workbench.errors import Refusal
from cardwright.workbench.transfer.link import CHAT_CHARACTERS
from cardwright.workbench.transfer.sharing import game_in_link, link_for_game

_QR_BYTES = 2_953  # the most that the largest code holds


@dataclass(frozen=True)
class Link:
    address: str
    files: list[str]
    fits_chat: bool
    fits_qr: bool


@operation
def make(session: Session, project: Project, page: str) -> Link:
    """`page` is the studio's own address, without a fragment."""
    payload, files = link_for_game(project.game_files())
    address = f"{page}#play={payload}"
    return Link(address, files, len(address) <= CHAT_CHARACTERS, len(address.encode()) <= _QR_BYTES)


@operation
def read(session: Session, payload: str) -> Project:
    return Project.of(game_in_link(payload))


@operation
def qr(session: Session, address: str) -> list[str]:
    """The code's rows, with their margin: `1` for a dark square, and `0` for a light one."""
    import segno

    try:
        code = segno.make_qr(address, error="L")
    except segno.DataOverflowError:
        raise Refusal("This link is too long for a QR code.") from None
    return ["".join(map(str, row)) for row in code.matrix_iter()]
