"""What the browser's Python is made of, as three compressed files, so that the host need not compress anything.

| Pack | Holds | Changes with |
|---|---|---|
| python | Pyodide, the standard library, the assembler, and the libraries that reading a game needs | the pins |
| cardwright | our own code, games and blocks, and Lark's tables | the source |
| later | the other libraries, which Python starts without | the pins |
"""

import json
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from cardwright.studio.site import fetch
from cardwright.studio.site.workshop import (
    HERE,
    KEPT,
    MODULES,
    ROOT,
    Workshop,
    digest,
    digest_files,
    files_in,
    node,
    run,
    write_files,
)

_FOLDERS = ("blocks", "dsl", "export", "games", "interpreter", "playtest", "studio", "workbench")
_NOT_OURS_TO_RUN = re.compile(
    r"cardwright/studio/(web/(?!cards/(face\.css|drawings\.js))|vendor/|server/|site/(?!(__init__|later)\.py)"
    r"|paper/(pdf\.py|.*\.typ))"
)
_UNUSED_IN_LIBRARIES = re.compile(
    r"[^/]+\.dist-info/|.*/(tests|benchmarks|__pyinstaller)/|pydantic/(v1/|mypy\.py)"
    r"|.*(\.(pyi|pxd|h|typed)|-linux-gnu\.so)$|rapidfuzz\.libs/"
    r"|wcwidth/table_grapheme_overrides/_known_"  # how particular terminals draw emoji
)
_UNUSED_IN_PYTHON = re.compile(
    r"(__hello__|__phello__|_pydatetime|_pyio|_pyrepl|antigravity|bdb|cProfile|cmd|compileall|configparser|doctest"
    r"|filecmp|fileinput|ftplib|imaplib|mailbox|modulefinder|multiprocessing|netrc|optparse|pdb|pickletools|plistlib"
    r"|poplib|profile|pstats|pty|pyclbr|pydoc|sched|shelve|smtplib|socketserver|sqlite3|tabnanny|this|timeit|trace"
    r"|unittest|wave|wsgiref|xmlrpc|zipapp|http/(cookiejar|cookies|server))(/|\.py$)"
)
_SCRIPTS = {
    "loader.js": "pyodide/pyodide.mjs",
    "runtime.js": "pyodide/pyodide.asm.mjs",
    "runtime.wasm": "pyodide/pyodide.asm.wasm",
    "assembler.js": "watr/dist/watr.min.js",
}


@dataclass(frozen=True)
class Packs:
    files: dict[str, bytes]  # by the pack's name
    later_modules: list[str]  # those whose import has to wait for `later`


def make_packs(workshop: Workshop, npm: str, wheels: Path) -> Packs:
    tools = digest(npm, digest_files(files_in(HERE / "tools")))

    def pack(name: str, step: str, files: dict[str, bytes], built_on: bytes = b"") -> bytes:
        def make(folder: Path) -> None:
            write_files(folder / "in", files)
            places = {"job": folder, "lark": wheels / "lark", "platformdirs": wheels / "platformdirs"}
            places["memo"] = KEPT / f"memo-{digest(npm)}"
            places["memo"].mkdir(exist_ok=True)
            given = json.dumps({place: str(path) for place, path in places.items()})
            run("compiling in Pyodide", node(), HERE / "tools" / "pack.js", name, given)

        return (workshop.kept(name, digest(tools, digest_files(files), built_on), step, make) / "pack").read_bytes()

    later = _libraries(wheels, fetch.LATER_LIBRARIES)
    python = pack("python", "Packing Python, once", _python(wheels))
    files = {
        "python": python,
        "later": pack("later", "Packing the libraries, once", later),
        "cardwright": pack("cardwright", "Packing Cardwright", _own(), python),
    }
    return Packs(files, sorted({name.split("/")[1].removesuffix(".py") for name in later}))


def _python(wheels: Path) -> dict[str, bytes]:
    files = {name: (MODULES / path).read_bytes() for name, path in _SCRIPTS.items()}
    about = json.loads((MODULES / "pyodide" / "pyodide-lock.json").read_bytes())["info"]
    files["lock.json"] = json.dumps({"info": about, "packages": {}}).encode()
    with zipfile.ZipFile(MODULES / "pyodide" / "python_stdlib.zip") as standard:
        names = (name for name in standard.namelist() if not name.endswith("/") and not _UNUSED_IN_PYTHON.match(name))
        files |= {f"standard/{name}": standard.read(name) for name in names}
    return files | _libraries(wheels, fetch.FIRST_LIBRARIES)


def _libraries(wheels: Path, names: Iterable[str]) -> dict[str, bytes]:
    found = (file for name in names for file in files_in(wheels / name).items())
    return {f"lib/{name}": data for name, data in found if not _UNUSED_IN_LIBRARIES.match(name)}


def _own() -> dict[str, bytes]:
    files = files_in(ROOT / "api", "cardwright/")
    for folder in _FOLDERS:
        files |= files_in(ROOT / folder, f"cardwright/{folder}/")
    return {f"lib/{name}": data for name, data in files.items() if not _NOT_OURS_TO_RUN.match(name)}
