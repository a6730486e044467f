"""Pyodide and the libraries that run in it, fetched by name with npm and pip as this computer has them set up."""

import json
import re
import sys
import zipfile
from pathlib import Path

from cardwright.studio.site.workshop import MODULES, ROOT, BuildError, Workshop, digest, run

NPM_PACKAGES = ("fzstd", "pyodide", "watr")
_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"  # those of the Pyodide that package.json pins
FIRST_LIBRARIES = ("charset-normalizer", "lark", "platformdirs", "RapidFuzz", "typing_extensions")
LATER_LIBRARIES = (
    *("annotated-types", "pydantic", "pydantic_core", "typing-inspection"),
    *("attrs", "jsonschema", "pyrsistent"),
    *("defusedxml", "et_xmlfile", "openpyxl"),
    *("mpmath", "segno", "wcwidth"),
)
# Later releases of jsonschema need rpds-py, which has no wheel for a browser.
_OWN_PINS = {"jsonschema": "4.17.3", "pyrsistent": "0.20.0"}
# RapidFuzz has none either, but each of its wheels holds all of it in plain Python too.
_BORROWED = {"RapidFuzz": "manylinux_2_28_x86_64"}


def npm_versions() -> str:
    """Of the packages that `make site` has had npm install."""
    pins = json.loads(_read("package.json"))["devDependencies"]
    for name in NPM_PACKAGES:
        about = MODULES / name / "package.json"
        if not about.is_file() or json.loads(about.read_bytes())["version"] != pins[name]:
            raise BuildError(f"it needs {name} {pins[name]} from npm, which `make site` installs")
    return " ".join(pins[name] for name in NPM_PACKAGES)


def libraries(workshop: Workshop) -> Path:
    """A folder for each, by its name, with its wheel unpacked."""
    pins = dict(re.findall(r"(?m)^([\w.-]+)==(\S+)", _read("constraints.txt"))) | _OWN_PINS
    wanted = {name: pins[name] for name in (*FIRST_LIBRARIES, *LATER_LIBRARIES)}

    def download(folder: Path) -> None:
        for platform in (_PLATFORM, *_BORROWED.values()):
            names = [f"{name}=={pin}" for name, pin in wanted.items() if _BORROWED.get(name, _PLATFORM) == platform]
            target = ("--only-binary=:all:", "--python-version", _PYTHON, "--platform", platform)
            pip = (sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps")
            run("fetching libraries with pip", *pip, *target, "--dest", folder, *names)
        by_plain_name = {_plain(name): name for name in wanted}
        for wheel in list(folder.glob("*.whl")):
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(folder / by_plain_name[_plain(wheel.name.partition("-")[0])])
            wheel.unlink()

    return workshop.kept("wheels", digest(repr(wanted), _PYTHON, _PLATFORM), "Fetching libraries", download)


def _plain(name: str) -> str:
    return name.lower().replace("-", "_")


def _read(name: str) -> str:
    if not (ROOT / name).is_file():
        raise BuildError(f"it is built from a clone of Cardwright, whose {name} pins what goes into it")
    return (ROOT / name).read_text(encoding="utf-8")
