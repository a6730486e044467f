"""The two homes of the page, as a test sees them."""

import functools
import http.server
import json
import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[3]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SITE = ROOT / "site"
SUB_PATH = "/some/where/"
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 740}


def chromium_path():
    # The headless shell is Chromium without its window's own pages, and takes half the time.
    names = (os.environ.get("CHROMIUM"), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, filter(None, names))), None)


def launch(playwright, path):
    return playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


class _Host(http.server.SimpleHTTPRequestHandler):
    """A plain web host, with the site under a sub-path."""

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SUB_PATH[:-1]) if path.startswith(SUB_PATH) else "/missing")

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_Host, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


class Studio:
    """One tab. `folder` is None on the static site."""

    def __init__(self, context, address, folder, faults):
        self.context, self.address, self.folder, self.faults = context, address, folder, faults
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: faults.append(str(error)))
        self.page.on("console", lambda message: message.type == "error" and faults.append(message.text))

    def another_tab(self):
        return Studio(self.context, self.address, self.folder, self.faults)

    def visit(self, fragment=""):
        self.page.goto(self.address + fragment)

    def bundled(self, game, tab="play"):
        """As Play in the gallery opens it: a whole copy."""
        self.visit(f"#/bundled/{game}/{tab}")
        expect(self.page.get_by_role("navigation", name="This game")).to_be_visible()

    def begin(self, project, tab):
        """Open a project as a new game of one's own."""
        if not self.page.url.startswith(self.address):
            self.visit()
        self.in_module("core/work.js", "(work, [project, tab]) => work.begin(project, tab)", [project, tab])
        self.saved()

    def tab(self, name):
        self.page.get_by_role("navigation", name="This game").get_by_role("link", name=name).first.click()

    def saved(self):
        expect(self.page.locator(".shell-kept")).to_have_attribute("data-status", "saved")

    def project(self):
        return self.in_module("core/work.js", "work => work.project.value")

    def text(self):
        project = self.project()
        return project["files"][project["main"]]

    def edit(self, old, new):
        """Change the main file, as any tab would."""
        project = self.project()
        text = project["files"][project["main"]]
        assert old in text
        changed = {project["main"]: text.replace(old, new, 1)}
        self.in_module("core/work.js", "(work, changed) => work.edit(changed, 'a change')", changed)

    def in_module(self, module, function, argument=None):
        url = f"new URL({json.dumps(module)}, document.querySelector('script').src)"
        return self.page.evaluate(f"async argument => ({function})(await import({url}), argument)", argument)

    def download(self, control):
        """Click something, and give the name and the bytes of the file that it gives."""
        with self.page.expect_download() as pending:
            control.click()
        return pending.value.suggested_filename, Path(pending.value.path()).read_bytes()

    def check_access(self):
        """axe-core finds nothing, and the page does not scroll sideways."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        found = self.page.evaluate("axe.run({ resultTypes: ['violations'], preload: false }).then(r => r.violations)")
        assert [
            (each["id"], [node["failureSummary"] + node["html"] for node in each["nodes"][:3]]) for each in found
        ] == []
        spills = (
            "[document.documentElement, document.querySelector('main')].some(e => e.scrollWidth > e.clientWidth + 1)"
        )
        assert not self.page.evaluate(spills)
