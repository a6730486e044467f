import signal

import pytest


def pytest_addoption(parser):
    parser.addoption("--skip-browser", action="store_true", help="skip the studio's tests in Chromium, and list them")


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
