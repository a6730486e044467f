"""The Remix tab."""

from playwright.sync_api import expect

from tests.studio.browser.homes import PHONE
from tests.studio.support import remix_of


def button(studio, name):
    return studio.page.get_by_role("button", name=name, exact=True)


def last_change(studio):
    return studio.page.get_by_role("complementary", name="Last change")


def settled(studio):
    expect(last_change(studio)).to_have_attribute("aria-busy", "false")
    return studio.text()


def test_settings_and_rules_change_the_text_and_change_it_back(studio):
    page = studio.page
    studio.bundled("cuttle", "remix")
    first = studio.text()
    limit, scuttle = page.get_by_role("spinbutton", name="Hand limit"), page.get_by_role("switch", name="Scuttle")
    expect(limit).to_have_value("8")

    # All these clicks come before any answer.
    controls = [button(studio, "Hand limit: more").element_handle(), scuttle.element_handle()]
    page.evaluate("([more, rule]) => [more, more, rule, more].forEach(each => each.click())", controls)
    expect(last_change(studio)).to_contain_text("setting hand-limit = 11")
    assert 'without "Scuttle"' in settled(studio)
    expect(scuttle).not_to_be_checked()
    limit.press("ArrowDown")
    expect(page.get_by_text("discard down to 10 cards").first).to_be_visible()

    limit.fill("lots")
    limit.press("Enter")
    expect(last_change(studio).get_by_role("alert")).to_contain_text("Hand limit cannot be lots")
    expect(limit).to_have_value("10")

    page.get_by_role("switch", name="Draw").click()
    expect(page.get_by_role("dialog")).to_contain_text("left a player with no move")
    button(studio, "Leave it as it is").click()
    expect(page.get_by_role("switch", name="Draw")).to_be_checked()

    title = page.get_by_role("textbox", name="Title")
    title.fill('<b>"My" {duel}</b>')
    title.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text('<b>"My" {duel}</b>')
    studio.check_access()
    button(studio, "Undo this").click()
    expect(title).to_have_value("Cuttle")
    button(studio, "Reset Hand limit to 8").press("Enter")
    expect(limit).to_be_focused()
    scuttle.press("Space")
    expect(last_change(studio)).to_contain_text('"Scuttle" switched on')
    assert settled(studio) == first

    studio.edit("setting passes", "seting passes")
    expect(page.get_by_role("alert").filter(has_text="The rules have a mistake")).to_contain_text("line")
    expect(limit).to_be_disabled()
    studio.check_access()
    studio.edit("seting passes = 3", "setting passes = 4")
    expect(page.get_by_role("spinbutton", name="Passes")).to_have_value("4")
    expect(limit).to_be_enabled()

    button(studio, "Play it").press("Enter")
    expect(page.get_by_role("main", name="Play")).to_be_focused()
    page.get_by_role("button", name="Undo edit").click()
    expect(page.get_by_text("Undone: a change")).to_be_visible()
    notice, main = page.locator(".notices").bounding_box(), page.get_by_role("main").bounding_box()
    assert notice["y"] >= main["y"] + main["height"] - 1
    page.get_by_role("button", name="Help", exact=True).click()
    expect(
        page.get_by_role("complementary", name="Help").get_by_role("heading", name="Play", exact=True)
    ).to_be_focused()


def test_blocks_are_swapped_by_keyboard_on_a_phone(studio):
    page = studio.page
    page.set_viewport_size(PHONE)
    studio.begin(remix_of("cuttle"), "remix")
    first = studio.text()
    swap, slot = button(studio, "Swap: Victory condition"), page.get_by_role("group", name="Victory condition")

    def choose(words):
        swap.press("Enter")
        page.get_by_role("searchbox").fill(words)
        page.get_by_role("dialog").get_by_role("button", name=words).first.press("Enter")

    button(studio, "Search the whole palette").click()
    palette = page.get_by_role("dialog")
    for words, found in (("deckbuilding", "grow stronger"), ("hidden hand", "Your game already has: hidden hands")):
        palette.get_by_role("searchbox").fill(words)
        expect(palette).to_contain_text(found)
    palette.get_by_role("searchbox").fill("ultiplier")  # only the start of a word counts
    expect(palette.get_by_role("button", name="among the recipes")).to_be_visible()
    button(studio, "Close").click()

    choose("shared objective")
    expect(last_change(studio).get_by_role("alert")).to_contain_text("no opponent to attack")
    assert studio.text() == first
    choose("most points")
    expect(slot).to_contain_text("most points")
    expect(swap).to_be_focused()
    expect(swap).to_be_in_viewport()

    swap.press("Enter")
    own = page.get_by_role("button", name="race to finish Brings back")
    expect(own).to_be_visible()
    studio.check_access()
    own.click()
    expect(slot).to_contain_text("race to finish")
    assert settled(studio) == first

    button(studio, "Drop hidden hands").click()
    expect(last_change(studio)).to_contain_text('Added the rule "Looking"')
    page.get_by_role("button", name="Details").click()
    last_change(studio).get_by_role("button", name="without block hidden hands").click()
    expect(page.locator(".cm-activeLine")).to_have_text("without block hidden hands")

    # A change that is still being tried when its game is left is not lost in silence.
    studio.tab("Remix")
    page.get_by_role("switch", name="Jack").evaluate("rule => (rule.click(), location.hash = '#/')")
    expect(page.get_by_text("Your last change was not made")).to_be_visible()
    expect(page.get_by_role("main")).to_be_focused()
    expect(page.get_by_role("region", name="Your games")).to_contain_text("My Cuttle")
