"""One suite for both homes. What a machine lacks is skipped with its reason, except in CI."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.studio.browser.homes import AXE, LAPTOP, SITE, Studio, chromium_path, hosted, launch
from tests.studio.support import running_studio

PATIENCE = 60_000  # ms; only a test that fails waits so long
expect.set_options(timeout=PATIENCE)


def need(found, reason):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"browser test: {reason}")
    return found


@pytest.fixture(scope="session")
def browser():
    path = need(chromium_path(), "no Chromium on PATH or in CHROMIUM")
    need(AXE.exists(), "axe-core is not installed; `make site` installs it")
    with sync_playwright() as playwright, launch(playwright, path) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def local_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("studio")
    with running_studio(folder) as address:
        yield address, folder


@pytest.fixture(scope="session")
def site_home():
    need((SITE / "index.html").exists(), "the static site is not built; `make site` builds it")
    with hosted(SITE) as address:
        yield address, None


@pytest.fixture(params=["local", "site"])
def home(request):
    """For one home alone, a test is marked `parametrize("home", ["site"], indirect=True)`."""
    return request.param


@pytest.fixture
def studio(browser, home, request):
    """A new visitor. An error in the page fails the test, unless the test takes it out of `studio.faults`."""
    address, folder = request.getfixturevalue(f"{home}_home")
    for left in folder.iterdir() if folder else ():
        shutil.rmtree(left) if left.is_dir() else left.unlink()
    with browser.new_context(viewport=LAPTOP, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE)
        opened = Studio(context, address, folder, [])
        yield opened
        faults = list(opened.faults)
    assert faults == []
