"""The Cards tab, in a real browser."""

import base64
import io

import openpyxl
from playwright.sync_api import expect

from tests.studio.browser.homes import PHONE
from tests.studio.support import project_of, remix_of

HEAD = 'language 1\ngame "G"\n    players 2\n'
TAIL = "use take turns\nuse most points\n"
PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def settled(page):
    expect(page.get_by_role("grid")).to_have_attribute("aria-busy", "false")


def keys(page, *strokes):
    """A list is pressed, and a text is typed."""
    for stroke in strokes:
        for key in stroke if isinstance(stroke, list) else ():
            page.keyboard.press(key)
        page.keyboard.type(stroke if isinstance(stroke, str) else "")


def test_a_list_is_edited_by_keyboard_without_waiting(studio):
    page = studio.page
    studio.bundled("skirmish", "cards")
    expect(page.get_by_role("heading", name="54 cards, 24 different")).to_be_visible()
    page.get_by_role("searchbox").fill("guard")
    page.get_by_label("Sort by").select_option("Health")
    faces = page.get_by_role("list", name="Faces").get_by_role("img")
    expect(faces).to_have_count(3)
    expect(faces.last).to_have_accessible_name("Old Oak, cost 6, attack 5, health 7, Creature, Guard")
    studio.check_access()
    page.get_by_role("searchbox").fill("wolf")
    faces.first.click()
    button(page, "Edit in the grid").click()

    keys(page, "Dog", ["Tab"], "3", ["ArrowDown", "End"], '<b>"Eek"</b>,', ["Shift+Enter"], "=1+1", ["Enter"])
    button(page, "Add a card").click()
    keys(page, "Émile", ["Tab"], "2", ["Tab"], "9", ["Enter", "ArrowLeft"], "7", ["Enter", "Control+z"])
    settled(page)
    assert studio.project()["files"]["skirmish.csv"].splitlines()[-4:] == [
        'Dog,3,,2,2,,"Creature, Token",',
        'Rat,6,,1,1,,"Creature, Token","<b>""Eek""</b>,',
        "'=1+1\"",
        "Émile,2,9,,,,,",
    ]
    assert "make a Dog in my board" in studio.text()
    side = page.get_by_role("region", name="This card")
    expect(side.get_by_role("img")).to_have_accessible_name("Émile, cost 9")

    page.evaluate(PASTE, "5\t1\n6\t2\n")
    expect(page.get_by_role("heading", name="64 cards, 26 different")).to_be_visible()
    keys(page, ["Home"], "Rat", ["Enter"])
    expect(page.get_by_role("main").get_by_role("alert")).to_contain_text('There is a card called "Rat" already')
    button(page, "Back to what I typed").click()
    keys(page, " Queen", ["Tab"])
    expect(side.get_by_role("img")).to_have_accessible_name("Rat Queen, cost 1")
    name, data = studio.download(button(page, "Download CSV"))
    assert (name, b"\nRat Queen,5,1," in data) == ("my-skirmish-cards.csv", True)
    page.get_by_role("grid").press("Escape")
    page.keyboard.press("Tab")
    expect(button(page, "Its rules")).to_be_focused()
    page.set_viewport_size(PHONE)
    studio.check_access()


def test_a_remix_changes_only_itself_and_leads_to_a_cards_rules(studio):
    page = studio.page
    studio.begin(remix_of("cuttle"), "cards")
    page.get_by_role("button", name="Ace of clubs. One-off: Scrap every point card.").click()
    expect(page.get_by_role("dialog").get_by_role("button", name="Scuttle")).to_be_visible()
    button(page, "Remove").click()
    expect(page.get_by_role("heading", name="51 cards")).to_be_visible()
    assert studio.text().endswith('without card "AC"\n')
    page.get_by_text("Left out of the game: 1").click()
    button(page, "Put back AC").click()
    expect(page.get_by_role("heading", name="52 cards")).to_be_visible()

    button(page, "Grid").click()
    button(page, "Add a column").click()
    keys(page, "Luck", ["Enter"])
    expect(page.get_by_role("grid")).to_be_focused()
    keys(page, "3", ["Enter"])
    settled(page)
    assert studio.text().endswith('card "AC"\n    luck 3\n')
    page.get_by_role("columnheader", name="Luck").click()
    page.get_by_label("Heading").fill("Fate")
    button(page, "Rename").click()
    expect(page.get_by_role("columnheader")).to_have_text(["Name", "Copies", "Rank", "Suit", "Fate", "Text"])
    button(page, "Its rules").click()
    button(page, "Give it an ability").click()
    expect(page.get_by_role("link", name="Rules").first).to_have_attribute("aria-current", "page")
    studio.edit("# after this is played", "after this is played\n        gain 1 coin")
    studio.tab("Cards")
    expect(page.locator(".cards-errors code").first).to_be_visible()
    expect(page.locator(".cards-errors")).not_to_contain_text("`")


def test_a_mistake_far_down_a_workbook_is_found_and_mended_in_a_csv(studio):
    page, workbook, data = studio.page, openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "Qty"], *([f"Imp {n}", "some" if n == 190 else 1] for n in range(200))):
        workbook.active.append(row)
    workbook.save(data)
    held = base64.b64encode(data.getvalue()).decode()
    studio.begin(project_of(f'{HEAD}cards from "cards.xlsx"\n{TAIL}', cards_xlsx=held), "cards")
    page.get_by_role("button", name="cards.xlsx, row 192, column B").click()
    wrong = page.get_by_role("gridcell", name="some", selected=True)
    expect(wrong).to_be_in_viewport()
    expect(wrong).to_have_attribute("aria-invalid", "true")
    assert page.get_by_role("row").count() < 100
    studio.check_access()
    keys(page, "4")
    button(page, "Carry on with a CSV").click()
    expect(page.get_by_role("grid", name="cards-edited.csv")).to_be_focused()
    keys(page, "4", ["Enter"])
    expect(page.get_by_role("heading", name="203 cards, 200 different")).to_be_visible()
    assert studio.project()["files"]["cards.xlsx"] == held
