"""A wheel holds the whole product under `cardwright`, and runs from any folder."""

import os
import shutil
import subprocess
import sys
import zipfile
from urllib.request import ProxyHandler, build_opener

from tests.studio.support import running_studio
from tests.support import ROOT

FOLDERS = ("api", "blocks", "cli", "docs", "dsl", "export", "games", "interpreter", "playtest", "studio", "workbench")


def test_the_wheel(tmp_path, monkeypatch):
    project, site = tmp_path / "project", tmp_path / "site"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, project / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, project)
    files = (path for folder in FOLDERS for path in (project / folder).rglob("*") if path.is_file())
    expected = {"cardwright/" + path.relative_to(project).as_posix().removeprefix("api/") for path in files}
    for_a_clone = ("cardwright/studio/vendor/", "cardwright/studio/site/")  # they build the bundle and the site
    expected = {name for name in expected if not name.startswith(for_a_clone)}
    expected -= {"cardwright/docs/studio.png", "cardwright/docs/table.svg"}  # Help shows no pictures
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path]
    subprocess.run(build, cwd=project, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
        wheel.extractall(site)
    listing = [sys.executable, "-m", "cardwright.cli", "games", "--json"]
    done = subprocess.run(
        listing, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}, capture_output=True, text=True
    )
    assert str(site / "cardwright" / "games" / "cuttle.rules") in done.stdout
    with monkeypatch.context() as without_node:
        without_node.setenv("PYTHONPATH", str(site))
        without_node.setenv("PATH", "")
        with running_studio(tmp_path) as address:
            for file in ("", "vendor/vendor.js", "data/games/pig.json", "data/help/tutorial.json"):
                with build_opener(ProxyHandler({})).open(address + file) as response:
                    assert len(response.read()) > 1000
