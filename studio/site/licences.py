"""The licences of what the site carries, as one text."""

from pathlib import Path

from cardwright.studio import WEB
from cardwright.studio.site.workshop import HERE, MODULES, BuildError, files_in

_PYODIDE = """Pyodide, from the npm package pyodide, whose source is at https://github.com/pyodide/pyodide
Its Python files are compiled, and some modules of the standard library are left out."""


def licences(wheels: Path) -> bytes:
    texts = {
        _PYODIDE: (HERE / "licences" / "pyodide.txt").read_bytes(),
        "Python, which is part of Pyodide": (HERE / "licences" / "python.txt").read_bytes(),
        "The libraries that are linked into Pyodide": (HERE / "licences" / "linked.txt").read_bytes(),
        "The page's libraries": (WEB / "vendor" / "LICENSES.txt").read_bytes(),
        **{name: (MODULES / name / "LICENSE").read_bytes() for name in ("fzstd", "watr")},
    }
    for about in sorted(wheels.glob("*/*.dist-info")):
        found = [data for name, data in files_in(about).items() if "licen" in name.lower() or "COPYING" in name]
        if not found:
            raise BuildError(f"the wheel of {about.stem} holds no licence")
        texts[about.stem] = b"\n".join(found)
    return b"\n\n".join(f"{'=' * 79}\n{title}\n{'=' * 79}\n\n".encode() + text for title, text in texts.items())
