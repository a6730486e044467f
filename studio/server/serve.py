"""Starting the server."""

import os
import secrets
import socket
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import uvicorn

from cardwright.dsl.source import find
from cardwright.studio.server.app import application
from cardwright.studio.server.folder import Folder
from cardwright.workbench.errors import Refusal

HOST = "127.0.0.1"
# The browser keeps earlier versions by address, so the port is the same each time if it can be.
_USUAL_PORTS = range(8642, 8662)


@dataclass(frozen=True)
class Studio:
    folder: Folder
    address: str
    server: uvicorn.Server
    listener: socket.socket

    def run(self) -> None:
        self.server.run([self.listener])


def prepare(folder: Path, game: str | None, port: int | None) -> Studio:
    """It listens already, so its address can be opened at once. Raises Refusal and RulesError."""
    root, place, given = _opening(folder.resolve(), game)
    listener, token = _listen(port), secrets.token_urlsafe(18)
    taken: int = listener.getsockname()[1]
    games = Folder(root)
    app = application(games, token, taken, given)
    config = uvicorn.Config(app, log_level="critical", lifespan="off", ws="none", timeout_graceful_shutdown=1)
    return Studio(games, f"http://{HOST}:{taken}/{token}/{place}", uvicorn.Server(config), listener)


def _opening(folder: Path, game: str | None) -> tuple[Path, str, Path | None]:
    """The folder to serve, the place in the page to begin at, and a file to hand to it."""
    if game is None:
        return folder, "", None
    if os.path.isfile(game) and not game.lower().endswith(".rules"):
        return folder, f"#/given/{quote(Path(game).name, safe='')}", Path(game).resolve()
    source = find(game)
    assert source.path is not None
    if source.is_bundled and not os.path.isfile(game):
        return folder, f"#/bundled/{source.path.stem}/play", None
    path = source.path.resolve()
    hidden = path.is_relative_to(folder) and any(part.startswith(".") for part in path.relative_to(folder).parts)
    root = folder if path.is_relative_to(folder) and not hidden else path.parent
    return root, f"#/game/{quote(path.relative_to(root).as_posix(), safe='')}/rules", None


def _listen(port: int | None) -> socket.socket:
    for each in (*_USUAL_PORTS, 0) if port is None else (port,):
        try:
            return socket.create_server((HOST, each))
        except OSError as error:
            reason = os.strerror(error.errno or 0)
    raise Refusal(f"the studio cannot listen on port {each}: {reason}. Give another with --port, or leave that out")
