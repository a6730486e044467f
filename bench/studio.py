"""The static studio in Chromium, against the same operations in this Python."""

import functools
import http.server
import itertools
import json
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from bench.measuring import Row, cpu_time, seconds
from cardwright.dsl.source import GAMES
from cardwright.studio.protocol.dispatch import answer
from cardwright.studio.protocol.session import Session
from cardwright.studio.site.build import build
from cardwright.studio.site.workshop import BuildError

_CUTTLE = (GAMES / "cuttle.rules").read_text(encoding="utf-8")
_EDITS = itertools.count()
_CHECKS = 20  # in a turn, since the browser counts its time in hundredths of a second
_MOST_BYTES = 10_000_000
_MODULE = "import(new URL('core/%s.js', document.querySelector('script').src))"
_CALL = f"async ([op, args, lane]) => (await {_MODULE % 'python'}).call(op, args, lane)"
_TIMES = f"""async () => {{
    const {{ pythonState }} = await {_MODULE % "home"};
    const when = async (test) => {{
        while (!test()) await new Promise((again) => setTimeout(again, 5));
        return performance.now() / 1000;
    }};
    return Promise.all([
        when(() => document.querySelector("a[href$='/cuttle/play']")),
        when(() => pythonState.value.status === "ready"),
    ]);
}}"""

Ask = Callable[[str, dict[str, object], str], Any]


def measure() -> Iterator[Row]:
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, filter(None, names))), None)
    if not chromium:
        print("The studio is not measured: it needs Chromium.", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as folder:
        try:
            build(Path(folder))
        except BuildError as error:
            print(f"The studio is not measured: {error}.", file=sys.stderr)
            return
        yield from _measure_site(Path(folder), chromium)


def _measure_site(folder: Path, chromium: str) -> Iterator[Row]:
    with _hosted(folder) as (address, sent), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield from _first_visits(browser, address, sent)
        page = browser.new_page()
        page.goto(address)
        yield from _operations(browser, page)


def _first_visits(browser: Browser, address: str, sent: list[int]) -> Iterator[Row]:
    visits = []
    for _ in range(5):
        sent.clear()
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(address)
            times = page.evaluate(_TIMES)
            page.wait_for_selector("html[data-offline=ready]", state="attached")
        visits.append((*times, sum(sent)))
    usable, ready, size = map(median, zip(*visits, strict=True))
    name = "A first visit to the studio, in wall time until the start page can be used"
    yield Row(name, f"{usable:.2f} s", f"{ready:.2f} s until Python is ready", usable / ready, most=0.5)
    name = "What it downloads from a host that compresses nothing, with all that it keeps for offline use"
    yield Row(name, f"{size / 1e6:.2f} MB", f"{_MOST_BYTES / 1e6:.0f} MB", size / _MOST_BYTES, most=1)


def _operations(browser: Browser, page: Page) -> Iterator[Row]:
    session, inspector = Session(), browser.new_browser_cdp_session()

    def native(op: str, args: dict[str, object], lane: str) -> Any:
        return json.loads(answer(session, json.dumps({"op": op, "args": args})))["ok"]

    def in_browser(op: str, args: dict[str, object], lane: str) -> Any:
        return page.evaluate(_CALL, [op, args, lane])

    def clock() -> float:
        processes = inspector.send("SystemInfo.getProcessInfo")["processInfo"]
        return cpu_time() + sum(each["cpuTime"] for each in processes if each["type"] == "renderer")

    def compared(work: Callable[[Ask], None], rounds: int) -> list[float]:
        sides = [functools.partial(work, ask) for ask in (in_browser, native)]
        seconds(*sides, rounds=1)  # starts the worker, and imports what the work needs
        return seconds(*sides, rounds=rounds, clock=clock)

    ours, theirs = (each * 1000 / _CHECKS for each in compared(_check, 9))
    name = "A re-check of Cuttle after an edit, in the browser"
    yield Row(name, f"{ours:.0f} ms", f"{theirs:.0f} ms, native", ours / theirs, most=2)
    ours, theirs = compared(_playtest, 3)
    name = "The standard playtest of Cuttle after an edit, in the browser"
    yield Row(name, f"{ours:.1f} s", f"{theirs:.1f} s, native", ours / theirs, most=2)


def _edited() -> dict[str, object]:
    """A text that has not been seen before."""
    return {"project": {"main": "game.rules", "files": {"game.rules": f"{_CUTTLE}\n# {next(_EDITS)}\n"}}}


def _check(ask: Ask) -> None:
    for _ in range(_CHECKS):
        assert ask("rules.check", _edited(), "main")["valid"]


def _playtest(ask: Ask) -> None:
    run = ask("playtest.start", _edited(), "lab")
    while not ask("playtest.advance", {"run": run}, "lab")["report"]:
        pass


@contextmanager
def _hosted(folder: Path) -> Iterator[tuple[str, list[int]]]:
    """Its address, and the size of each file that it has sent."""
    sent: list[int] = []

    class Host(http.server.SimpleHTTPRequestHandler):
        def send_header(self, keyword: str, value: str) -> None:
            if keyword == "Content-Length":
                sent.append(int(value))
            super().send_header(keyword, value)

        def log_message(self, *_: object) -> None:
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Host, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", sent
        finally:
            server.shutdown()
