from playwright.sync_api import expect

from cardwright.dsl.source import bundled_games
from tests.studio.browser.homes import PHONE


def test_a_first_visit_leads_to_playing_remixing_and_a_new_game(studio):
    page = studio.page
    home, yours = page.get_by_role("link", name="the start page"), page.get_by_role("region", name="Your games")
    studio.visit()
    gallery = page.get_by_role("region", name="Games to play and remix").get_by_role("listitem")
    expect(gallery).to_have_count(len(bundled_games()))
    page.get_by_role("searchbox").fill("bluff")
    expect(gallery.filter(has_text="Hearts")).to_have_count(0)
    expect(gallery.filter(has_text="Cheat")).to_have_count(1)
    studio.check_access()
    page.get_by_role("searchbox").fill("")

    # Playing a bundled game stores nothing, until it is changed.
    page.get_by_role("link", name="Play Pig").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Pig")
    home.click()
    expect(gallery.first).to_be_visible()
    expect(yours).to_have_count(0)
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Pig")
    studio.edit('game "Pig"', 'game "Hog <b>"')
    studio.saved()
    expect(page.get_by_role("heading", level=1)).to_have_text("Hog <b>")

    for control, title in (("Remix Hearts", "My Hearts"), ("New game", "My game")):
        home.click()
        page.get_by_role("button", name=control).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(title)
        studio.saved()
    home.click()
    expect(yours.get_by_role("link")).to_contain_text(["My game", "My Hearts", "Hog <b>"])

    if studio.folder:
        assert sorted(path.name for path in studio.folder.iterdir()) == [
            "my-game.rules",
            "my-hearts.rules",
            "my-pig.rules",
        ]
    else:
        page.get_by_role("button", name="Remove My Hearts").click()
        expect(yours.get_by_role("link")).to_have_count(2)
        page.get_by_text("Removed games (1)").click()
        page.get_by_role("button", name="Bring back My Hearts").click()
        expect(yours.get_by_role("link")).to_have_count(3)

    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.get_by_role("searchbox").fill("bluff")
    studio.check_access()
    studio.visit("#/game/nothing.rules/rules")
    expect(page.get_by_role("heading", name="This game did not open")).to_be_visible()
