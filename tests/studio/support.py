"""Projects as the page sends them, and a running `cardwright studio`."""

import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache

from cardwright.studio.protocol import start


class Refused(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.kind, self.message, self.diagnostics = error["kind"], error["message"], error["diagnostics"]


def project_of(text, **others):
    """Other files are named with `_` for the dot, as in cards_csv."""
    return {"main": "game.rules", "files": {"game.rules": text} | {k.replace("_", "."): v for k, v in others.items()}}


_openings = cache(start.openings)


def copy_of(game):
    return asdict(_openings(game)["copy"])


def remix_of(game):
    return asdict(_openings(game)["remix"])


@contextmanager
def running_studio(folder, *arguments, command=(sys.executable, "-m", "cardwright.cli")):
    """Gives the address that it prints."""
    with subprocess.Popen(
        [*command, "studio", "--no-open", *(() if "--port" in arguments else ("--port", "0")), *arguments],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            address = server.stdout.readline().strip()
            assert address, server.stderr.read()
            yield address
        finally:
            server.send_signal(signal.SIGINT if sys.platform != "win32" else signal.SIGTERM)
            try:
                complaints = server.communicate(timeout=30)[1]
            finally:
                server.kill()
    assert "Traceback" not in complaints, complaints
