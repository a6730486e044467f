import gc
import os
import signal

import pytest


def pytest_addoption(parser):
    parser.addoption("--skip-browser", action="store_true", help="skip the studio's tests in Chromium, and list them")


def pytest_configure():
    # As in the command: compiling makes many objects and almost no cycles, so the collector would only slow it.
    gc.set_threshold(400_000, 20, 50)


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests themselves last for the whole run


def pytest_collection_modifyitems(config, items):
    for item in items if config.getoption("--skip-browser") else ():
        if "browser" in item.fixturenames:
            item.add_marker(
                pytest.mark.skip("a browser test, which needs Chromium and npm: `make test-browser` runs it")
            )


@pytest.fixture(autouse=True, scope="session")
def state_folder(tmp_path_factory):
    """Keep autosaves out of the user's own folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(autouse=True, scope="session")
def shared_caches(tmp_path_factory):
    """The processes that tests start share the grammar's tables and their bytecode, which are slow to make."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(shared / "cache"))  # even if a test gives them a home of their own
        if os.environ.get("PYTHONDONTWRITEBYTECODE"):  # so not beside the source
            patch.delenv("PYTHONDONTWRITEBYTECODE")
            patch.setenv("PYTHONPYCACHEPREFIX", str(shared / "bytecode"))
        yield


@pytest.fixture(autouse=True, scope="session")
def short_lessons(tmp_path_factory):
    """Experts learn for a moment only, and keep their lessons out of the user's own cache."""
    folder = tmp_path_factory.mktemp("lessons")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("cardwright.playtest.lessons.WORK", 400_000)
        patch.setattr("cardwright.playtest.lessons.cache_folder", lambda: folder)
        yield


@pytest.fixture(autouse=True, scope="session")
def ctrl_c():
    """A shell's background job ignores Ctrl-C and so do its children: the tests that press it would never end."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
