"""Where the build keeps what it has fetched and compiled, and how it runs its tools."""

import hashlib
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent  # of the clone
MODULES = ROOT / "node_modules"
KEPT = ROOT / "build" / "site"


class BuildError(Exception):
    """Its text says what to do."""


@dataclass(frozen=True)
class Workshop:
    say: Callable[[str], None]  # hears of each slow step as it starts

    def kept(self, name: str, key: str, step: str, make: Callable[[Path], None]) -> Path:
        """The folder that `make` fills, which is made again only when the key changes. It is whole or not there."""
        folder = KEPT / f"{name}-{key}"
        if folder.is_dir():
            return folder
        self.say(step)
        KEPT.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=KEPT) as scratch:
            draft = Path(scratch) / name
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # or else another build has just made the same
                    raise
        for other in KEPT.iterdir():
            if other != folder and re.fullmatch(rf"{name}-[0-9a-f]+", other.name):
                shutil.rmtree(other, ignore_errors=True)
        return folder


def digest(*parts: str | bytes) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()[:12]


def digest_files(files: dict[str, bytes]) -> str:
    return digest(*(part for name in sorted(files) for part in (name, files[name])))


def files_in(folder: Path, prefix: str = "") -> dict[str, bytes]:
    """By their paths from it, without Python's caches and hidden files."""
    found = ((path, path.relative_to(folder)) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        prefix + name.as_posix(): path.read_bytes()
        for path, name in found
        if not any(part == "__pycache__" or part.startswith(".") for part in name.parts)
    }


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def node() -> str:
    if found := shutil.which("node"):
        return found
    raise BuildError("it needs Node.js 20 or later, which is not installed")


def run(doing: str, *command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", stdin=subprocess.DEVNULL)
    if done.returncode:
        raise BuildError(f"{doing} failed:\n{(done.stdout + done.stderr).strip()[-3000:]}")
