"""The server's routes: the page, its fixed documents, the protocol, and the folder."""

import json
import mimetypes
import threading
from collections.abc import Awaitable, Callable
from functools import cache
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from cardwright.dsl.diagnostics import RulesError
from cardwright.studio import WEB
from cardwright.studio.protocol.dispatch import answer, failure
from cardwright.studio.protocol.fixed import documents
from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.session import Session
from cardwright.studio.protocol.wire import to_json
from cardwright.studio.server.folder import Changed, Folder, in_words
from cardwright.studio.server.guard import Guard
from cardwright.workbench.errors import Refusal

MOST_BYTES = 32_000_000  # of one request
LANES = ("main", "lab")

# Windows takes these from its registry, where they are often wrong, and a browser then refuses the file.
for _suffix, _type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(_type, _suffix)


def application(folder: Folder, token: str, port: int, given: Path | None = None) -> ASGIApp:
    """`given` is a file that was named on the command line, and that the page is to open as if it were dropped in."""
    routes = [
        *(Route(f"/python/{lane}", _posted(_lane()), methods=["POST"]) for lane in LANES),
        Route("/folder", _posted(lambda request: _in_folder(folder, request)), methods=["POST"]),
        Route("/data/{name:path}.json", _document),
        *([Route("/given", lambda _: FileResponse(given, media_type="application/octet-stream"))] if given else []),
        Mount("/", StaticFiles(directory=WEB, html=True)),
    ]
    return Guard(Starlette(routes=[Mount(f"/{token}", routes=routes)]), token, port)


def _lane() -> Callable[[str], str]:
    session, lock = Session(), threading.Lock()

    def one_at_a_time(request: str) -> str:
        with lock:
            return answer(session, request)

    return one_at_a_time


def _posted(reply: Callable[[str], str]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        body = bytearray()
        try:
            async for part in request.stream():
                body += part
                if len(body) > MOST_BYTES:
                    return _json(failure("refused", "This is too large for the studio."), 413)
        except ClientDisconnect:
            return Response(status_code=400)
        return _json(await run_in_threadpool(reply, body.decode("utf-8", "replace")))

    return endpoint


def _document(request: Request) -> Response:
    if request.path_params["name"] not in _documents():
        raise HTTPException(404)
    return _json(_written(request.path_params["name"]))


_documents = cache(documents)


@cache
def _written(name: str) -> str:
    return to_json(_documents()[name]())


def _json(text: str, status: int = 200) -> Response:
    return Response(text, status, media_type="application/json")


def _in_folder(folder: Folder, request: str) -> str:
    try:
        return to_json({"ok": _done(folder, json.loads(request))})
    except (ValueError, RecursionError):
        return failure("refused", "This is not a request of the studio.")
    except Refusal as error:
        return failure("refused", str(error))
    except RulesError as error:
        return failure("refused", in_words(error.diagnostics[0]))


def _done(folder: Folder, request: Any) -> object:
    match request:
        case {"op": "where"}:
            return str(folder.root)
        case {"op": "list"}:
            return folder.games()
        case {"op": "open", "id": str(game), "also": list(names)}:
            return folder.open(game, list(map(str, names)))
        case {"op": "named", "project": project}:
            return folder.named(Project.from_json(project))
        case {"op": "stamps", "id": str(game), "names": list(names)}:
            return folder.stamps(game, list(map(str, names)))
        case {"op": "picture", "id": str(game), "path": str(path)}:
            return folder.picture(game, path)
        case {"op": "create", "project": project}:
            return folder.create(Project.from_json(project))
        case {"op": "save", "id": str(game), "project": project, "stamp": dict(known)}:
            try:
                return folder.save(game, Project.from_json(project), known)
            except Changed:
                return None
    raise ValueError
