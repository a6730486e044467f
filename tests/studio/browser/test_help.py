"""The manual in its drawer."""

from playwright.sync_api import expect

from tests.studio.browser.homes import PHONE


def test_following_the_tutorial_without_losing_ones_place(studio):
    page = studio.page
    studio.visit()
    page.get_by_role("button", name="Help", exact=True).click()
    drawer = page.get_by_role("complementary", name="Help")
    expect(drawer.get_by_role("heading", name="Start here")).to_be_visible()
    drawer.get_by_role("combobox").select_option("tutorial")
    expect(drawer.get_by_role("heading", name="Tutorial")).to_be_visible()
    expect(drawer.get_by_text("cardwright play cuttle")).to_be_hidden()
    drawer.get_by_text("On this page").click()
    drawer.get_by_role("link", name="3. Give a card a power").click()
    expect(drawer.get_by_role("heading", name="3. Give a card a power")).to_be_focused()
    opener = drawer.get_by_role("button", name="Open as a new game").nth(1)
    opener.click()
    expect(page.get_by_role("textbox", name="Rules in")).to_contain_text("A Ten picks a pocket")
    expect(opener).to_be_in_viewport()
    example = drawer.locator("pre", has_text="A Ten picks a pocket")
    assert example.text_content().strip() == studio.text().strip()
    assert example.evaluate("e => e.scrollWidth <= e.clientWidth")

    studio.edit("to my hand", "to my hnad")
    page.get_by_role("button", name="Help on unknown-name").click()
    expect(drawer.locator(".sought")).to_contain_text("unknown-name")
    expect(drawer.locator(".sought")).to_be_in_viewport()
    studio.check_access()
    drawer.get_by_role("button", name="Back").click()
    expect(opener).to_be_in_viewport()
    drawer.get_by_role("button", name="Close help").click()
    page.get_by_role("button", name="Help", exact=True).click()
    expect(opener).to_be_in_viewport()

    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    drawer.get_by_role("link", name="The rules language").click()
    expect(drawer.get_by_role("heading", name="The rules language")).to_be_in_viewport()
    assert drawer.locator(".help-page").evaluate("e => e.scrollWidth <= e.clientWidth")
    studio.check_access()
    drawer.get_by_role("combobox").select_option("printing")
    sixteen = drawer.get_by_role("cell", name="16", exact=True).first
    lines = "e => { const r = new Range(); r.selectNodeContents(e); return r.getClientRects().length }"
    assert sixteen.evaluate(lines) == 1
    assert drawer.locator(".help-page").evaluate("e => e.scrollWidth <= e.clientWidth")
    drawer.get_by_role("combobox").select_option("tutorial")
    drawer.get_by_role("link", name="go-fish").click()
    expect(page.get_by_role("textbox", name="Rules in")).to_contain_text('game "Go Fish"')
