"""What only the static site has: downloading Python, running it in workers, and keeping all of it for offline use."""

import base64
import pkgutil
import re

import pytest
from playwright.sync_api import expect

from cardwright.dsl.source import GAMES
from cardwright.studio import protocol
from cardwright.studio.site.build import data_files, release
from cardwright.studio.site.workshop import files_in
from tests.studio.browser.homes import SITE
from tests.studio.browser.plain_host import plain_host
from tests.studio.samples import with_list, workbook
from tests.studio.support import Refused, copy_of, project_of

pytestmark = pytest.mark.parametrize("home", ["site"], indirect=True)

AT = "/class/room%204/"
CUTTLE = (GAMES / "cuttle.rules").read_text(encoding="utf-8")
CALL = """(python, [op, args, lane]) => python.call(op, args, lane).then(
    ok => ({ ok }), error => ({ error: { kind: error.constructor.name, message: error.message, diagnostics: [] } }))"""
# Put before the worker's own code.
MORTAL = b"""addEventListener("message", ({ data }) => {
    if (data.request?.includes("POISON")) throw new RangeError("Maximum call stack size exceeded");
    while (data.request?.includes("ENDLESS"));
});"""
WITHOUT_TAIL_CALLS = b"""WebAssembly.Module = new Proxy(WebAssembly.Module, { construct(real, [bytes]) {
    if (new TextDecoder().decode(bytes).includes("(memory)")) throw new WebAssembly.CompileError("invalid opcode 0x12");
    return new real(bytes);
} });"""

# Put before the page's own code: it keeps the old service worker busy just as the new one is to take over.
BUSY_AT_HANDOVER = """navigator.serviceWorker.ready.then(async (registration) => {
    const pause = () => new Promise((done) => setTimeout(done, 3));
    while (!registration.waiting) await pause();
    for (let times = 0; times < 8; times++, await pause()) {
        registration.active.postMessage("keep");
        fetch(document.scripts[0].src);
    }
});"""


@pytest.fixture
def host(studio):
    with plain_host() as host:
        host.sites[AT] = files_in(SITE)
        studio.address = host.address(AT)
        yield host


def asker(studio, lane="main"):
    def ask(op, /, **args):
        reply = studio.in_module("core/python.js", CALL, [op, args, lane])
        if "error" in reply:
            raise Refused(reply["error"])
        return reply["ok"]

    return ask


def is_answering(studio, lane="main"):
    return asker(studio, lane)("rules.check", project=project_of(CUTTLE))["title"] == "Cuttle"


def in_python(studio, code):
    return studio.page.workers[0].evaluate("async code => (await import(location.href)).python.runPython(code)", code)


def kept_offline(studio):
    expect(studio.page.locator("html")).to_have_attribute("data-offline", "ready")


def pass_over_failed_downloads(studio):
    studio.faults[:] = [each for each in studio.faults if "Failed to load resource" not in each]


def played(ask, game, seed):
    seated = ask("table.start", project=copy_of(game), chairs=[{"kind": "bot"}] * 2, seed=str(seed))
    while ask("table.advance", match=seated["match"], hurry=True)["stage"] != "over":
        pass
    return ask("table.log", match=seated["match"])


def test_a_first_visit_is_usable_at_once_is_small_and_then_works_offline(studio, host):
    page, python, later = studio.page, host.hold("packs/python-"), host.hold("packs/later-")
    studio.visit()
    expect(page.get_by_role("heading", name="Hearts", exact=True)).to_be_visible()
    studio.bundled("pig", "rules")
    page.get_by_role("textbox").first.press_sequentially("oops ")
    expect(page.get_by_text("You can type.")).to_be_visible()
    studio.tab("Play")
    expect(page.get_by_role("progressbar", name="Loading")).to_have_attribute("value", re.compile(r"^0\.\d"))
    python.set()
    waiting = "(python, project) => { window.exported = python.call('export.builder', { project }); }"
    studio.in_module("core/python.js", waiting, project_of(CUTTLE))
    later.set()
    assert "Cuttle" in page.evaluate("exported")["game_file"]["text"]
    assert is_answering(studio)
    assert "oops " in studio.text()
    assert is_answering(studio, "lab")
    kept_offline(studio)
    assert host.bytes <= 10_000_000
    twice = {path.rpartition("/")[2] for path, times in host.sent.items() if times > 1}
    assert twice <= {"icon.svg", "service-worker.js"}  # which a browser asks for by itself

    host.down = True
    page.close()
    again = studio.another_tab()
    again.visit("?from=class#/bundled/kuhn-poker/play")
    for tab in ("Remix", "Rules", "Cards", "Take it away", "Playtest"):
        again.tab(tab)
        expect(again.page.locator("main .waiting")).to_have_count(0)
    again.page.get_by_role("radio", name="Quick").check()
    again.page.get_by_role("button", name="Run playtest").click()
    expect(again.page.get_by_role("table", name="Who wins")).to_be_visible()
    assert again.in_module("core/python.js", "python => python.fixed('help/language')")["title"]


def test_python_in_the_browser_answers_as_it_does_natively(studio, ask):
    studio.visit()
    here = asker(studio)
    assert is_answering(studio)
    modules = [f"{protocol.__name__}.{each.name}" for each in pkgutil.iter_modules(protocol.__path__)]
    in_python(studio, f"import {', '.join(modules)}")
    notice = "from cardwright.interpreter.runtime.engines import fallback_notice; fallback_notice()"
    assert in_python(studio, notice) is None

    def check(text):
        return "rules.check", {"project": project_of(text)}

    listed = project_of(with_list("cards.xlsx"), cards_xlsx=base64.b64encode(workbook()).decode())
    nested = "".join(f"{' ' * level}if turn-number is not {level}\n" for level in range(1, 100))
    deep = f'{CUTTLE}\nsetup "Deep"\n{nested}{" " * 100}shuffle deck\n'
    old_file = {"name": "old.rules", "data": base64.b64encode(f"{CUTTLE}# défausse".encode("cp1252")).decode()}
    for op, args in [
        check(CUTTLE.replace("shuffle deck", "shufle dekc")),
        check(CUTTLE.replace("my hand", "my hnad", 1)),
        check(f"{CUTTLE}\nvalue long = {' + '.join(['turn-number'] * 2000)}"),
        check(f"{CUTTLE}\nvalue long = {'- ' * 5000}1"),
        check(f"{CUTTLE}\nvalue long = {'AS, ' * 9000}?"),
        check(deep),
        ("export.builder", {"project": project_of(CUTTLE)}),
        ("cards.faces", {"project": listed}),
        ("incoming.read", {"files": [old_file]}),
        ("link.qr", {"address": "https://example.org/"}),
    ]:
        assert here(op, **args) == ask(op, **args), op

    def report(ask, op, **args):
        run = ask(op, games=12, seed=3, **args)
        while not (step := ask("playtest.advance", run=run))["report"]:
            pass
        return step["report"]["findings"], step["report"]["files"]["csv"]

    pig, shorter = (project_of(f'language 1\nremix "Pig" of pig\nsetting goal = {goal}\n') for goal in (30, 20))
    assert report(here, "playtest.start", project=pig) == report(ask, "playtest.start", project=pig)
    both = {"project": shorter, "original": pig}
    assert report(here, "playtest.compare", **both) == report(ask, "playtest.compare", **both)
    deeply = {"project": project_of(deep), "who": "random"}
    assert report(here, "playtest.start", **deeply) == report(ask, "playtest.start", **deeply)
    assert played(here, "cuttle", 5) == played(ask, "cuttle", 5)

    # Freeing the past of a long game must not overflow the stack.
    long = 'language 1\nremix "Long" of pig\nsetting goal = 1000000\nsetting move-limit = 5000\n'
    play = f"""
import cardwright, cardwright.dsl.source
state = cardwright.load(cardwright.dsl.source.Source("long.rules", {long!r})).start(seed=1)
state.view(0)
for moves in range(4000):
    state.play(state.legal_moves()[0])
del state
moves"""
    assert in_python(studio, play) == 3999


def test_a_worker_that_dies_is_started_again_but_not_for_ever(studio, host):
    page, ask = studio.page, asker(studio)
    host.changes["site/worker.js"] = lambda code: MORTAL + code
    page.clock.install()
    studio.visit()
    match = ask("table.start", project=copy_of("pig"))["match"]

    def refusal(op, **args):
        with pytest.raises(Refused) as refused:
            ask(op, **args)
        return refused.value.kind

    with page.expect_worker():
        page.workers[0].evaluate("setTimeout(close)")
    assert refusal("table.log", match=match) == "Restarted"

    poison = {"project": project_of("POISON")}
    assert refusal("rules.check", **poison) == "Restarted"
    assert refusal("rules.check", **poison) == "Refusal"
    assert is_answering(studio)
    (worker,) = page.workers
    assert refusal("rules.check", **poison) == "Refusal"
    assert is_answering(studio)
    assert page.workers == [worker]

    for last in (False, True):
        stuck = "(python, project) => { window.stuck = python.call('rules.check', { project }).catch(String); }"
        studio.in_module("core/python.js", stuck, project_of(f"ENDLESS {last}"))
        page.clock.run_for(91_000)
        assert "too slow" in page.evaluate("stuck")
        assert last or is_answering(studio)
    expect(page.get_by_role("alert").filter(has_text="keeps stopping")).to_be_visible()
    page.get_by_role("button", name="Try again").click()
    assert is_answering(studio)


def test_a_download_that_fails_or_a_browser_that_lacks_something(studio, host, ask):
    page = studio.page

    def try_again_after(message):
        expect(page.get_by_role("alert").filter(has_text=message)).to_be_visible()
        return page.get_by_role("button", name="Try again")

    host.changes = {"packs/python-": lambda data: data[:100_000], "packs/later-": lambda _: None}
    studio.visit()
    button = try_again_after("could not be downloaded")
    del host.changes["packs/python-"]
    host.changes["site/worker.js"] = lambda code: b"WebAssembly.validate = () => false;" + code
    button.click()
    button = try_again_after("This browser cannot run Cardwright")
    host.changes["site/worker.js"] = lambda code: WITHOUT_TAIL_CALLS + code
    button.click()
    button = try_again_after("could not be downloaded")  # the larger libraries
    del host.changes["packs/later-"]
    button.click()

    here = asker(studio)
    assert played(here, "kuhn-poker", 2) == played(ask, "kuhn-poker", 2)
    notice = "from cardwright.interpreter.runtime.engines import fallback_notice; fallback_notice()"
    assert "this browser is too old" in in_python(studio, notice)
    assert here("export.builder", project=project_of(CUTTLE))["game_file"]["text"]
    pass_over_failed_downloads(studio)


def test_a_new_release_replaces_the_old_and_spares_open_tabs_and_other_sites(studio, host):
    built = host.sites[AT]
    name = re.search(rb'src="(\w+)/main.js"', built["index.html"])[1].decode()
    packs = {path: data for path, data in built.items() if path.startswith("packs/")}
    page = {path.removeprefix(f"{name}/"): data for path, data in built.items() if path.startswith(name)}
    page["index.html"] = built["index.html"].replace(f"{name}/".encode(), b"")
    page["site/worker.js"] = b""  # starting Python in each tab would only take time

    def publish(at, edition):
        host.sites[at] = release(page | data_files({"edition": edition}), packs)

    def edition(tab):
        return tab.in_module("core/python.js", "python => python.fixed('edition')")

    def visit(at, script=""):
        tab = studio.another_tab()
        tab.address = host.address(at)
        tab.page.add_init_script(script)
        tab.visit()
        kept_offline(tab)
        return tab

    def caches(tab):
        return sorted(each.split("/", 3)[3].rsplit("/", 2)[0] for each in tab.page.evaluate("caches.keys()"))

    inner = f"{AT}inner/"
    publish(AT, "old")
    publish(inner, "other")
    old = visit(AT)
    visit(inner).page.close()
    publish(AT, "new")
    new = visit(AT, BUSY_AT_HANDOVER)
    assert edition(new) == "new"
    assert {times for path, times in host.sent.items() if "packs/" in path} == {1}

    host.down = True
    assert edition(old) == "old"
    assert caches(new) == ["class/room%204", "class/room%204", "class/room%204/inner"]
    old.page.close()
    new.page.close()
    new = visit(AT)
    assert edition(new) == "new"
    assert caches(new) == ["class/room%204", "class/room%204/inner"]
    new.page.close()
    assert edition(visit(inner)) == "other"
