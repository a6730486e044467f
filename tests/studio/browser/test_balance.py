from playwright.sync_api import expect

from tests.playtest.balance.stalls import CARDS, RULES
from tests.studio.browser.homes import PHONE
from tests.studio.support import project_of

LIST = CARDS + "Bargain,3,1,6,Red\n"


def test_a_search_is_stopped_run_again_applied_and_undone(studio):
    page = studio.page

    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    studio.begin(project_of(RULES.format(cards='cards from "cards.csv"'), cards_csv=LIST), "playtest")
    button("Balance its numbers").click()
    button("Search").click()
    button("Stop").click()
    expect(page.get_by_role("main")).to_contain_text("You stopped the search")

    page.get_by_text("More choices", exact=True).click()
    page.get_by_role("combobox", name="Who plays").select_option("random")
    page.get_by_role("radio", name="Quick").check()
    button("Search").click()
    expect(page.get_by_role("table", name="Changes").get_by_role("row", name="Bargain: cost")).to_contain_text("6")
    button("Apply these changes").click()
    expect(page.get_by_text("Undo takes them back")).to_be_visible()
    assert studio.project()["files"]["cards.csv"] == LIST.replace("Bargain,3,1,", "Bargain,3,6,")
    page.set_viewport_size(PHONE)
    studio.check_access()

    page.get_by_role("button", name="Undo").click()
    expect(button("Apply these changes")).to_be_enabled()
    assert studio.project()["files"]["cards.csv"] == LIST
