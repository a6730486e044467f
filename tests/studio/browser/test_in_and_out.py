import io
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.studio.browser.homes import PHONE
from tests.studio.samples import CARDS, QUICK, SAVES, as_sent, with_list, workbook, zipped
from tests.studio.support import project_of

DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const { name, data, size } of files) {
        dataTransfer.items.add(new File([size ? new Uint8Array(size) : Uint8Array.fromBase64(data)], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script><u class=hostile>"
TABS = ("Play", "Remix", "Rules", "Cards", "Playtest", "Take it away")


def drop(studio, files):
    studio.page.evaluate(DROP, as_sent(files))


def button(studio, name):
    return studio.page.get_by_role("button", name=name)


def ask(studio, op, **args):
    return studio.in_module("core/python.js", "(python, [op, args]) => python.call(op, args)", [op, args])


def is_open(studio, title, tab):
    expect(studio.page).to_have_title(f"{title} · {tab} · Cardwright")


def test_rules_lists_and_saves_come_in_and_what_cannot_says_why(studio):
    page, dialog = studio.page, studio.page.get_by_role("dialog")
    studio.visit()
    expect(button(studio, "Open a file")).to_be_visible()
    page.evaluate(DROP, [{"name": "film.mov", "size": 40_000_000}])
    expect(dialog).to_contain_text("“film.mov” is 40 MB")
    drop(studio, {"photo.png": b"\x89PNG"})
    expect(dialog).to_contain_text("This file is a picture")

    drop(studio, {"mine.rules": with_list("cards.csv").encode("utf-16")})
    expect(dialog).to_contain_text("One more file is needed")
    expect(page).to_have_url(re.compile("/rules$"))
    with page.expect_file_chooser() as chooser:
        button(studio, "Choose the file").click()
    chooser.value.set_files({"name": "cards.csv", "mimeType": "text/csv", "buffer": CARDS.encode("utf-8-sig")})
    is_open(studio, "Listed", "Rules")
    first = studio.project()
    assert first["files"] == {"mine.rules": with_list("cards.csv"), "cards.csv": CARDS}

    drop(studio, {"beasts.xlsx": workbook()})
    expect(button(studio, "Make a new game of these cards")).to_be_visible()
    studio.check_access()
    button(studio, "Use beasts.xlsx in place of cards.csv").click()
    assert list(studio.project()["files"]) == ["mine.rules", "cards.xlsx"]
    page.locator(".notice", has_text="beasts.xlsx").get_by_role("button", name="Undo").click()
    assert studio.project() == first
    drop(studio, {"beasts.xlsx": workbook()})
    button(studio, "Make a new game of these cards").click()
    is_open(studio, "Beasts", "Cards")

    drop(studio, {"save.json": (SAVES / "format-1" / "remix.json").read_bytes()})
    is_open(studio, "Cuttle 17", "Play")
    assert 'without "Glasses"' in studio.text()
    # The hand that the first player held when it was saved.
    hand = page.get_by_role("group", name="Your hand, 2 cards")
    expect(hand.get_by_role("button", name=re.compile("Ace of diamonds|Eight of clubs"))).to_have_count(2)


def test_a_game_goes_to_the_builder_and_comes_back_changed(studio):
    page = studio.page
    studio.context.grant_permissions(["clipboard-read", "clipboard-write"])
    studio.begin(project_of(QUICK), "export")
    made = ask(studio, "export.builder", project=studio.project())
    assert studio.download(button(studio, "Download the game file")) == ("game.md", made["game_file"]["text"].encode())
    name, canvas = studio.download(button(studio, "Download the block JSON"))
    assert (name, canvas) == ("game.json", made["blocks"]["text"].encode())
    page.get_by_text("Text for the proposal form").click()
    studio.check_access()
    button(studio, "Copy this answer").click()
    assert page.evaluate("navigator.clipboard.readText()") == made["how_known"]
    assert button(studio, "Copy the link").count() == (studio.folder is None)

    changed = json.loads(canvas)
    changed["mechanics"]["victory-condition"] = "most-points"
    page.set_viewport_size(PHONE)
    drop(studio, {"design.json": json.dumps(changed)})
    expect(page.get_by_label("Build on").locator("option:checked")).to_have_text("Quick (open now)")
    expect(page.get_by_role("region", name="What becomes of it")).to_contain_text('remix of Quick, with "most points"')
    studio.check_access()
    button(studio, "Open the game").click()
    is_open(studio, "My quick", "Play")

    studio.tab("Take it away")
    studio.edit("use most points", "use most points ]")
    expect(page.get_by_role("main")).to_contain_text("The rules have a mistake")
    name, data = studio.download(button(studio, "Download the rules"))
    archive = zipfile.ZipFile(io.BytesIO(data))
    assert {name: archive.read(name).decode() for name in archive.namelist()} == studio.project()["files"]
    studio.context.set_offline(True)
    assert studio.download(button(studio, "Download game.rules")) == ("game.rules", QUICK.encode())
    studio.faults[:] = [each for each in studio.faults if "ERR_INTERNET_DISCONNECTED" not in each]


@pytest.mark.parametrize("home", ["site"], indirect=True)
def test_a_link_opens_into_play_on_a_phone_and_is_stored_only_once_it_is_edited(studio):
    page = studio.page
    studio.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.add_init_script("navigator.share = async (what) => void (window.shared = what)")
    studio.begin(project_of(QUICK), "export")
    own = page.url
    button(studio, "Copy the link").click()
    link = page.evaluate("navigator.clipboard.readText()")
    button(studio, "Share").click()
    assert page.evaluate("shared") == {"title": "Quick", "url": link}
    button(studio, "Show a QR code").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    studio.check_access()

    page.set_viewport_size(PHONE)
    page.goto(link[:-30])
    expect(page.get_by_role("main")).to_contain_text("cut short")
    page.goto(f"{link[:-30]}%0A{link[-30:]}).")
    is_open(studio, "Quick", "Play")
    page.reload()
    is_open(studio, "Quick", "Play")
    stored = "async ({ shelf }) => (await shelf.list()).length"
    assert studio.in_module("store/shelf.js", stored) == 1
    studio.edit("Quick", "Quicker")
    expect(page).to_have_url(re.compile("#/game/"))
    assert studio.in_module("store/shelf.js", stored) == 2
    page.goto(own)
    is_open(studio, "Quick", "Take it away")


def test_markup_in_a_game_stays_text_through_a_link_and_a_drop(studio):
    page = studio.page
    page.on("dialog", lambda dialog: (studio.faults.append(dialog.message), dialog.dismiss()))
    studio.visit()
    cards = f"Name,Qty,Points,Kind,Picture,Text\n{MARKUP},20,2,{MARKUP},javascript:alert(3),{MARKUP}\nCrow,9,1,Bird,,\n"
    (game,) = ask(studio, "incoming.read", files=as_sent({"cards.csv": cards}))["games"]
    text = game["project"]["files"]["cards.rules"].replace("cards.csv", "../<u class=hostile>.csv")
    text = re.sub(r'(?m)^(game|setup| +tagline| +says| +made by| +action \w+) "', rf'\1 "{MARKUP}', text)
    files = {"<img src=x onerror=alert(4)>.rules": text, "../<u class=hostile>.csv": cards}
    project = {"main": next(iter(files)), "files": files}

    def stays_text(where):
        expect(page.locator("body")).to_contain_text(MARKUP)
        assert page.locator("u.hostile, img[src=x], body script, [src^=javascript], [href^=javascript]").count() == 0, (
            where
        )

    def visit_every_tab():
        is_open(studio, f"{MARKUP}Cards", "Play")
        assert not re.search("[<>/]", "".join(studio.project()["files"]))
        for tab in TABS:
            studio.tab(tab)
            is_open(studio, f"{MARKUP}Cards", tab)
            expect(page.locator("main .waiting")).to_have_count(0)
            stays_text(tab)

    page.goto(ask(studio, "link.make", project=project, page=studio.address)["address"])
    visit_every_tab()
    exported = studio.download(button(studio, "Download the game file"))[1]
    drop(studio, {"a.md": exported, "<u class=hostile>.png": b"\x89PNG"})
    expect(button(studio, "Open the game")).to_be_enabled()
    expect(page.get_by_role("dialog")).to_contain_text("<u class=hostile>.png")
    stays_text("a design")
    button(studio, "Cancel").click()
    studio.visit("#/")
    drop(studio, {"a.zip": zipped(files)})
    visit_every_tab()
