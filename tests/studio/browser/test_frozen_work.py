"""What a designer kept in the browser with release 1.1 opens, whole.

`python -m tests.studio.browser.test_frozen_work FILE` makes such work on the built site, and writes all that the
browser then holds to the file.
"""

import json
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.studio.browser.homes import LAPTOP, ROOT, SITE, Studio, chromium_path, hosted, launch
from tests.studio.paper.printed import png

pytestmark = pytest.mark.parametrize("home", ["site"], indirect=True)

FROZEN = ROOT / "tests" / "frozen" / "1.1" / "studio.json"
CARDS = "Name,Copies,Rank,Picture\nJoker,1,2,joker.png\n"
UNSAVED = "# An idea that had yet to be saved.\n"

DUMP = """async () => {
    const done = request => new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
    const plain = each => typeof each !== "object" || !each || [Object, Array].includes(each.constructor);
    const databases = [];
    for (const { name, version } of await indexedDB.databases()) {
        const database = await done(indexedDB.open(name, version)), stores = [];
        for (const name of database.objectStoreNames) {
            const store = database.transaction(name).objectStore(name);
            const { keyPath, autoIncrement } = store;
            const indexes = [...store.indexNames].map(each => store.index(each))
                .map(({ name, keyPath, unique, multiEntry }) => ({ name, keyPath, unique, multiEntry }));
            const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
            stores.push({ name, keyPath, autoIncrement, indexes, records: keys.map((key, at) => [key, values[at]]) });
        }
        databases.push({ name, version, stores });
        database.close();
    }
    return JSON.stringify({ databases, localStorage: { ...localStorage } }, function (key, value) {
        if (plain(this[key])) return value;
        throw new Error(`${key} is not plain JSON`);
    });
}"""
RESTORE = """async dump => {
    Object.assign(localStorage, dump.localStorage);
    for (const { name, version, stores } of dump.databases) {
        const request = indexedDB.open(name, version);
        request.onupgradeneeded = () => {
            for (const { name, keyPath, autoIncrement, indexes, records } of stores) {
                const store = request.result.createObjectStore(name, { keyPath, autoIncrement });
                for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
                for (const [key, value] of records) store.put(value, keyPath === null ? key : undefined);
            }
        };
        await new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }));
        request.result.close();
    }
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def leave_the_studio(studio):
    """For a page of the same origin, which has the same stores and does nothing to them."""
    studio.visit("licences.txt")


def restore(studio, dump):
    leave_the_studio(studio)
    studio.page.evaluate(RESTORE, dump)
    studio.visit()


def frozen():
    return json.loads(FROZEN.read_bytes())


def records(dump, store):
    return next(each["records"] for each in dump["databases"][0]["stores"] if each["name"] == store)


def open_yours(page, title):
    page.get_by_role("link", name="the start page").click()
    page.get_by_role("region", name="Your games").get_by_role("link", name=title).click()
    expect(page.get_by_role("navigation", name="This game")).to_be_visible()


def expect_own_move(page):
    expect(page.locator('.table[aria-busy="false"]')).to_have_attribute("data-stage", "asking")


def note(studio, name):
    return studio.in_module("core/work.js", "(work, name) => work.recall(name)", name)


def test_all_that_was_kept_is_there_and_opens(studio):
    page, dump = studio.page, frozen()
    texts = {game["project"]["main"]: game["project"] for _, game in records(dump, "games")}
    restore(studio, dump)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_role("link", name="My Hearts")).to_contain_text("has unsaved changes")

    open_yours(page, "My Pig")
    assert studio.project() == texts["my-pig.rules"]
    assert json.loads(note(studio, "lesson"))["numbers"]  # the expert learns afresh if it no longer fits
    studio.tab("Playtest")
    expect(page.get_by_role("table", name="Who wins")).to_contain_text("The first player wins")
    assert json.loads(studio.download(button(page, "Data (JSON)"))[1])["games"] == 50
    button(page, "Balance its numbers").click()
    expect(page.get_by_role("article").get_by_role("table").first).to_be_visible()
    expect(page.get_by_text("Out of date.")).to_have_count(0)
    studio.tab("Play")
    expect_own_move(page)
    expect(page.get_by_role("region", name="Latest moves")).to_contain_text("Roll", ignore_case=True)
    expect(page.get_by_role("group", name="Expert", exact=True)).to_be_visible()

    studio.bundled("pig")
    expect_own_move(page)
    expect(page.get_by_role("region", name="Latest moves")).to_contain_text("Roll", ignore_case=True)

    open_yours(page, "My Kuhn Poker")
    assert studio.project() == texts["my-kuhn-poker.rules"] and studio.project()["files"]["cards.csv"] == CARDS
    studio.tab("Cards")
    expect(page.locator("img.face-photo").first).to_have_js_property("naturalWidth", 1)
    button(page, "Earlier versions").click()
    page.get_by_role("dialog").get_by_role("radio").last.check()
    button(page, "Bring it back").click()
    expect(page.get_by_text("That version is back.")).to_be_visible()
    assert "setting ante = 1" in studio.text() and "cards.csv" not in studio.project()["files"]

    open_yours(page, "My Hearts")
    assert studio.text().endswith(UNSAVED)
    studio.saved()

    page.get_by_role("link", name="the start page").click()
    page.get_by_text("Removed games (1)").click()
    button(page, "Bring back My Cheat").click()
    open_yours(page, "My Cheat")
    assert studio.project() == texts["my-cheat.rules"]

    (example,) = (game for (game, name), _ in records(dump, "notes") if name == "draft")
    studio.visit(f"#/game/{example}/rules")
    expect(page.get_by_role("textbox", name="Rules in")).to_contain_text("language 1")


def test_what_is_damaged_or_of_a_later_format_leaves_the_rest_whole(studio):
    page, dump = studio.page, frozen()
    pig = next(game for _, game in records(dump, "games") if game["project"]["main"] == "my-pig.rules")
    notes = {name: kept for (game, name), kept in records(dump, "notes") if game == pig["id"]}
    notes["match"]["value"]["save"] = notes["match"]["value"]["save"][:-40]
    notes["playtest"]["value"]["results"]["playtest"]["report"]["sections"] = [{"rows": None}]
    notes["balance"]["format"] += 1
    records(dump, "notes").append([[pig["id"], "pictures"], {"format": 1, "value": {"pig.png": None}}])
    records(dump, "games").append(["lost", {"id": "lost"}])
    records(dump, "versions").append([999, {"game": pig["id"], "project": None}])
    (key,) = (key for key in dump["localStorage"] if "unsaved" in key)
    dump["localStorage"] |= {key[:-1]: "{", f"{key}x": "null"}
    restore(studio, dump)
    expect(page.get_by_role("link", name="My Hearts")).to_contain_text("has unsaved changes")

    open_yours(page, "My Pig")
    assert studio.project() == pig["project"]
    studio.tab("Playtest")
    expect(page.get_by_text("The last report can no longer be shown.")).to_be_visible()
    button(page, "Balance its numbers").click()
    expect(page.get_by_role("heading", name="What a search can aim for")).to_be_visible()
    studio.tab("Play")
    expect(page.get_by_text("could not be taken up again, so this is a new one")).to_be_visible()
    expect_own_move(page)
    button(page, "Earlier versions").click()
    expect(page.get_by_role("dialog").get_by_role("radio")).to_have_count(1)
    page.keyboard.press("Escape")

    # A later release, in another tab, upgrades the database.
    page.evaluate("new Promise(done => indexedDB.open('cardwright', 1000).onsuccess = () => done())")
    studio.edit("goal = 20", "goal = 21")
    alert = page.get_by_role("alert").filter(has_text="not saved")
    expect(alert).to_contain_text("A newer Cardwright has used this browser")
    expect(alert).to_contain_text("This browser has a spare copy")


def _remix(studio, title):
    studio.visit("#/")
    button(studio.page, f"Remix {title}").click()
    expect(studio.page.get_by_role("heading", level=1)).to_have_text(f"My {title}")
    studio.saved()


def _deal_and_roll(studio, against):
    page = studio.page
    expect_own_move(page)
    button(page, "New game…").click()
    page.get_by_role("combobox", name="Player 2").select_option(against)
    page.get_by_role("textbox", name="Seed").fill("3")
    button(page, "Deal").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect_own_move(page)
    page.get_by_role("group", name="Moves", exact=True).get_by_role("button", name="Roll").first.click()
    expect(page.get_by_role("region", name="Latest moves")).to_contain_text("Roll", ignore_case=True)
    expect_own_move(page)


def _design(studio):
    page = studio.page
    studio.bundled("pig")
    _deal_and_roll(studio, "Bot")
    button(page, "Light or dark").click()

    studio.in_module("core/route.js", "route => route.showHelp('tutorial')")
    button(page, "Open as a new game").first.click()
    expect(page.get_by_role("textbox", name="Rules in")).to_be_visible()
    button(page, "Close help").click()

    _remix(studio, "Pig")
    studio.edit("goal = 50", "goal = 20")
    studio.tab("Play")
    _deal_and_roll(studio, "Expert bot")
    studio.tab("Playtest")
    for who, start, done in (("strong", "Run playtest", "Data (JSON)"), ("random", "Search", "Download the data")):
        page.get_by_role("radio", name="Quick").check()
        page.get_by_text("More choices", exact=True).click()
        page.get_by_role("combobox", name="Who plays").select_option(who)
        button(page, start).click()
        expect(page.get_by_role("button", name=done)).to_be_visible()
        button(page, "Balance its numbers").click()

    _remix(studio, "Kuhn Poker")
    studio.in_module("core/work.js", "(work, text) => work.edit({ 'cards.csv': text }, 'a card list')", CARDS)
    studio.edit("setting ante = 1", 'setting ante = 2\ncards from "cards.csv"')
    studio.tab("Take it away")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add the cards' pictures").click()
    chooser.value.set_files({"name": "joker.png", "mimeType": "image/png", "buffer": png()})
    expect(page.get_by_text("1 of 1 added")).to_be_visible()
    studio.saved()

    _remix(studio, "Cheat")
    studio.visit("#/")
    button(page, "Remove My Cheat").click()
    expect(page.get_by_text("Removed games (1)")).to_be_visible()

    # The page is closed after an edit, before that is saved.
    _remix(studio, "Hearts")
    assert note(studio, "title") == "My Hearts"  # notes are stored in order, so all of them now are
    studio.in_module("store/opening.js", "({ keeper }) => { keeper.value.sync = async () => {} }")
    studio.edit(studio.text(), studio.text() + UNSAVED)
    leave_the_studio(studio)


def _freeze(path):
    patience = 300_000  # ms, for the expert's lesson
    expect.set_options(timeout=patience)
    with hosted(SITE) as address, sync_playwright() as playwright, launch(playwright, chromium_path()) as browser:
        context = browser.new_context(viewport=LAPTOP, reduced_motion="reduce")
        context.set_default_timeout(patience)
        studio = Studio(context, address, None, [])
        _design(studio)
        dump = json.loads(studio.page.evaluate(DUMP))
    assert studio.faults == []
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(dump, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    _freeze(Path(sys.argv[1]))
