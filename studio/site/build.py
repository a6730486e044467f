"""Putting the site together.

index.html  service-worker.js  licences.txt
RELEASE/    the page and its data, in a folder named for their content
packs/      Python, in files named for their own, so that a new release sends only those that changed
"""

import gzip
import json
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from cardwright.studio import WEB
from cardwright.studio.protocol.fixed import documents
from cardwright.studio.protocol.wire import to_json
from cardwright.studio.site import fetch
from cardwright.studio.site.licences import licences
from cardwright.studio.site.packs import make_packs
from cardwright.studio.site.workshop import (
    HERE,
    MODULES,
    BuildError,
    Workshop,
    digest,
    digest_files,
    files_in,
    write_files,
)

_MARK = ".cardwright-site"  # lists what the build wrote, which is all that the next may remove


def build(folder: Path, say: Callable[[str], None] = lambda _: None) -> int:
    """Gives the bytes that a first visit downloads. Raises BuildError and OSError."""
    _written_before(folder)
    workshop = Workshop(say)
    npm, wheels = fetch.npm_versions(), fetch.libraries(workshop)
    packs = make_packs(workshop, npm, wheels)
    # No host takes ".bin" for something to compress or to unpack.
    listed = {
        name: {"file": f"packs/{name}-{digest(data)}.bin", "size": len(data)} for name, data in packs.files.items()
    }

    page = {name: data for name, data in files_in(WEB).items() if not name.endswith((".d.ts", ".txt"))}
    page |= data_files({name: make() for name, make in documents().items()})
    page |= data_files({"release": {"packs": listed, "laterModules": packs.later_modules}})
    page["site/zstd.js"] = (MODULES / "fzstd" / "esm" / "index.mjs").read_bytes()
    visit = release(page, {str(listed[name]["file"]): data for name, data in packs.files.items()})

    write(folder, visit | {"licences.txt": licences(wheels), ".nojekyll": b""})
    return sum(map(len, visit.values()))


def data_files(named: dict[str, object]) -> dict[str, bytes]:
    return {f"data/{name}.bin": gzip.compress(to_json(value).encode(), mtime=0) for name, value in named.items()}


def release(page: dict[str, bytes], packs: dict[str, bytes]) -> dict[str, bytes]:
    """The files that a browser keeps."""
    name = digest_files(page)
    index = page["index.html"].decode().replace('data-home="local"', 'data-home="site"')
    index = re.sub(r'\b(href|src)="(?![a-z]+:|#)', rf'\1="{name}/', index)
    files = {f"{name}/{path}": data for path, data in page.items() if path != "index.html"} | packs
    facts = json.dumps({"name": name, "page": index, "files": {path: len(data) for path, data in files.items()}})
    script = (HERE / "service-worker.js").read_text(encoding="utf-8").replace("(null)", f"({facts})", 1)
    return files | {"service-worker.js": script.encode(), "index.html": index.encode()}


def _written_before(folder: Path) -> set[str]:
    if (folder / _MARK).is_file():
        return set((folder / _MARK).read_text(encoding="utf-8").splitlines())
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BuildError(f'"{folder}" holds something other than a site. Name a new or an empty folder')
    return set()


def write(folder: Path, files: dict[str, bytes]) -> None:
    """The folder may be being served, so each part arrives whole and index.html last. Others' files, as CNAME, stay."""
    old, new = _written_before(folder), {name.partition("/")[0] for name in files}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARK).write_text("\n".join(sorted(old | new)), encoding="utf-8")
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as scratch:
        write_files(Path(scratch), files)
        for name in sorted(files, key=lambda name: ("/" not in name, name == "index.html")):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(scratch) / name).replace(folder / name)
    for each in folder.iterdir():
        if each.name in old - new and each.is_dir():
            shutil.rmtree(each)
    for pack in (folder / "packs").glob("*.bin"):
        if f"packs/{pack.name}" not in files:
            pack.unlink()
    (folder / _MARK).write_text("\n".join(sorted(new)), encoding="utf-8")
