"""Nothing is lost."""

import random

import pytest
from playwright.sync_api import expect

from tests.studio.support import remix_of, running_studio

LIMIT = "setting hand-limit = 8"
local_only = pytest.mark.parametrize("home", ["local"], indirect=True)
site_only = pytest.mark.parametrize("home", ["site"], indirect=True)


def limit(number):
    return f"setting hand-limit = {number}"


def has(studio, words):
    script = "(work, words) => Object.values(work.project.value?.files ?? {}).join().includes(words)"
    for _ in range(600):
        if studio.in_module("core/work.js", script, words):
            return True
        studio.page.wait_for_timeout(50)
    return False


def test_work_survives_a_reload_two_tabs_and_a_conflict_and_earlier_versions_come_back(studio):
    page = studio.page
    studio.begin(remix_of("cuttle"), "export")
    studio.edit(LIMIT, limit(7))
    page.reload()  # at once, before it can have been saved
    assert has(studio, limit(7))
    studio.saved()
    page.reload()
    studio.saved()
    assert studio.in_module("core/work.js", "work => work.original.value") == remix_of("cuttle")  # to compare with

    other = studio.another_tab()
    other.page.goto(page.url)
    assert has(other, limit(7))
    other.edit(limit(7), limit(6))
    assert has(studio, limit(6))
    expect(page.get_by_text("This game was changed elsewhere.")).to_be_visible()

    # Both change it, and the other's change gets there first.
    studio.in_module("store/opening.js", "({ keeper }) => { keeper.value.sync = async () => {} }")
    studio.edit(limit(6), limit(5))
    other.edit(limit(6), limit(4))
    other.saved()
    studio.in_module("store/opening.js", "({ keeper }) => { delete keeper.value.sync }")
    conflict = page.get_by_role("dialog", name="changed elsewhere too")
    expect(conflict).to_contain_text(f"− {limit(5)}")
    expect(conflict).to_contain_text(f"+ {limit(4)}")
    studio.check_access()
    conflict.get_by_role("button", name="Keep mine").click()
    studio.saved()
    assert has(other, limit(5))
    other.page.close()

    page.get_by_role("button", name="Earlier versions").click()
    versions = page.get_by_role("dialog", name="Earlier versions")
    versions.get_by_role("radio", name="not taken").check()
    expect(versions).to_contain_text(f"+ {limit(4)}")
    studio.check_access()
    versions.get_by_role("radio").last.check()
    versions.get_by_role("button", name="Bring it back").click()
    assert has(studio, LIMIT)
    page.get_by_role("button", name="Undo edit").click()
    assert has(studio, limit(5))
    studio.saved()

    page.get_by_role("link", name="the start page").click()
    page.get_by_role("region", name="Your games").get_by_role("link").click()
    assert has(studio, limit(5))


def test_what_is_noted_of_a_new_game_is_there_at_every_moment_while_it_is_being_stored(studio):
    script = """async (work, project) => {
        await work.begin(project, "export", { save: "a save" });
        const found = [];
        while (location.hash.includes("draft")) {
            found.push(work.recall("match").then((match) => match?.save));
            void work.remember("lesson", `${found.length}`);
            await new Promise((next) => setTimeout(next));
        }
        return [[...new Set(await Promise.all(found))], found.length - (await work.recall("lesson"))];
    }"""
    studio.visit()
    assert studio.in_module("core/work.js", script, remix_of("pig")) == [["a save"], 0]


@site_only
def test_a_full_store_is_told_at_once_and_the_text_still_outlasts_a_reload(studio):
    page, origin = studio.page, studio.address.split("/some")[0]
    tools = studio.context.new_cdp_session(page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 16_000_000})
    studio.begin(remix_of("cuttle"), "export")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    page.evaluate("""async () => {
        const store = await new Promise(done => indexedDB.open("cardwright").onsuccess = e => done(e.target.result));
        const put = size => new Promise(done => {
            const all = store.transaction("notes", "readwrite");
            const noise = Uint32Array.from({ length: size / 4 }, () => Math.random() * 2 ** 32);
            all.objectStore("notes").put(noise, ["filler", String(Math.random())]);
            all.oncomplete = () => done(true);
            all.onabort = () => done(false);
        });
        for (let size = 1 << 21; size >= 1024; size >>= 1) for (let most = 50; most && await put(size); most--);
        store.close();
    }""")
    studio.edit(LIMIT, f"{limit(7)}  # {random.Random(1).randbytes(20_000).hex()}")
    alert = page.get_by_role("alert").filter(has_text="not saved")
    expect(alert).to_contain_text("no room left")
    assert limit(7).encode() in studio.download(alert.get_by_role("button", name="Download the rules"))[1]
    page.reload()
    assert has(studio, limit(7))
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    studio.saved()
    expect(alert).to_have_count(0)


@site_only
def test_a_browser_that_keeps_nothing_says_so_and_the_work_goes_on(studio):
    refuse = "{ get() { throw new DOMException('denied', 'SecurityError') } }"
    studio.context.add_init_script(
        f"for (const each of ['indexedDB', 'localStorage']) Object.defineProperty(window, each, {refuse})"
    )
    page = studio.page
    studio.visit()
    expect(page.get_by_role("alert").filter(has_text="cannot be kept here")).to_be_visible()
    page.get_by_role("button", name="Remix Pig").click()
    expect(page.get_by_role("alert").filter(has_text="not saved")).to_contain_text("will be lost when you close")
    studio.edit("My Pig", "Our Pig")
    page.get_by_role("link", name="the start page").click()
    page.get_by_role("link", name="has unsaved changes").click()
    assert has(studio, "Our Pig")


@local_only
def test_the_folder_and_the_page_keep_in_step_and_a_stopped_server_loses_nothing(studio, tmp_path):
    page, path = studio.page, tmp_path / "mine.rules"
    path.write_text(remix_of("cuttle")["files"]["my-cuttle.rules"])
    with running_studio(tmp_path, "mine.rules") as address:
        studio.address, port = address.partition("#")[0], address.split(":")[2].split("/")[0]
        page.goto(address)
        assert has(studio, LIMIT)
        path.write_text(path.read_text().replace(LIMIT, limit(7)))
        assert has(studio, limit(7))
        (tmp_path / "more.csv").write_text("Name,Copies\nWizard,2\n")
        studio.edit(limit(7), limit(6) + '\ncards from "more.csv"')
        assert has(studio, "Wizard")
        studio.saved()
        assert limit(6) in path.read_text()

    studio.edit(limit(6), limit(5))
    expect(page.get_by_role("alert").filter(has_text="not saved")).to_contain_text("The studio has stopped")
    with running_studio(tmp_path, "mine.rules", "--port", port) as address:
        studio.address = address.partition("#")[0]
        page.goto(address)
        assert has(studio, limit(5))
        studio.saved()
        assert limit(5) in path.read_text()
        page.close()
    studio.faults[:] = [each for each in studio.faults if not each.startswith("Failed to load resource")]
