"""The Rules tab."""

import re

import pytest
from playwright.sync_api import expect

from tests.studio.browser.homes import PHONE
from tests.studio.support import project_of

# The sentence has an emoji of two units, an accent that Python composes, and a letter that it takes apart.
SENTENCE = "🃏 Cafe\u0301 \u0958लम: gain 1, up to {goal}."
TINY = f"""language 1

game "Tiny"
    players 2

cards standard deck
zone deck: shared, face down, ordered, starts with cards
track score: each player
setting goal = 3
use take turns

block race "Winning"
    action gain "Gain"
        says "{SENTENCE}"
        only if any cards in deck
        add 1 to my score
    ending "Goal"
        says "Reach {{goal}} to win."
        when my score is at least goal
        winner is me
"""
REMIX = 'language 1\n\nremix "Mine" of cuttle\n\nsetting hand-limit = 7\n'


def line_with(page, text):
    return page.locator(".cm-line", has_text=text).first


def verdict(page):
    return page.get_by_role("region", name="Text of the rules").get_by_role("status").last


def test_typing_mending_and_undoing(studio):
    page, keys = studio.page, studio.page.keyboard
    studio.begin(project_of(TINY.replace("{goal}.", "{gaol}.", 1).replace("\n", "\r\n")), "rules")
    good = TINY.replace("\n", "\r\n")
    expect(page.locator(".cm-lintRange-error")).to_have_text("gaol")
    expect(line_with(page, "gaol").locator(".tok-hole")).to_have_text(["{", "gaol", "}"])
    expect(page.get_by_text("The rulebook appears once")).to_be_visible()
    studio.check_access()
    page.get_by_role("button", name="Change to “goal”").click()
    book = page.get_by_role("article", name="Rulebook")
    expect(book).to_contain_text("up to 3.")
    assert studio.text() == good

    book.get_by_role("button", name="Reach 3 to win.").click()
    expect(page.locator(".cm-line.lit")).to_contain_text('ending "Goal"')
    keys.press("End")
    keys.press("Enter")
    page.wait_for_function("() => document.querySelector('.cm-activeLine').textContent.length === 8")
    keys.type("when any cards in de")
    expect(page.get_by_role("option", name=re.compile("^deck"))).to_be_visible()
    expect(book).to_contain_text("As it last read")
    keys.press("Tab")
    expect(verdict(page)).to_have_text("No mistakes")
    typed = studio.text()
    assert '"Goal"\r\n        when any cards in deck\r\n' in typed

    keys.press("Control+i")
    expect(page.locator(".explained")).to_contain_text("zone deck: shared")
    keys.press("F12")
    expect(page.locator(".cm-line.lit")).to_contain_text("zone deck")

    # A change from elsewhere, above and below, leaves the cursor in its word. It is undone here like any other.
    studio.edit("language 1", "# one\r\n# two\r\nlanguage 1")
    studio.edit("winner is me", "winner   is me")
    keys.type("x")
    assert "zone xdeck" in studio.text()
    for _ in range(3):
        keys.press("Control+z")
    assert studio.text() == typed
    keys.press("Control+y")
    page.locator(".cm-content").evaluate(
        "e => e.dispatchEvent(new InputEvent('beforeinput', { inputType: 'historyRedo', cancelable: true }))"
    )
    expect(line_with(page, "winner")).to_have_js_property("textContent", "        winner   is me")
    keys.press("Control+/")
    assert "# winner" in studio.text()
    keys.press("Control+/")
    keys.press("Tab")
    assert "            winner" in studio.text()
    keys.press("Shift+Tab")
    keys.press("Escape")
    keys.press("Tab")
    expect(page.get_by_role("button", name="Check thoroughly")).to_be_focused()
    before = studio.text()
    for key in ("Shift+Tab", "Shift+Tab", "Tab", "Tab"):  # through the text and back, which indents nothing
        keys.press(key)
    expect(page.get_by_role("button", name="Check thoroughly")).to_be_focused()
    assert studio.text() == before
    page.get_by_role("button", name="Tidy").click()
    expect(page.get_by_text("Tidied.")).to_be_visible()
    assert studio.text() == "# one\r\n# two\r\n" + typed

    page.get_by_role("button", name="Find").click()
    keys.type("score")
    page.get_by_role("textbox", name="Replace").press_sequentially("coins")
    page.get_by_role("button", name="replace all").click()
    assert studio.text().count("coins") == 3
    page.emulate_media(color_scheme="dark")
    studio.check_access()

    # Typing over several lines breaks no content policy.
    line_with(page, "language").click()
    keys.press("Control+a")
    keys.insert_text(REMIX)
    expect(book).to_contain_text("Mine")
    assert studio.text() == REMIX.replace("\n", "\r\n")


def test_a_remix_its_base_and_a_thorough_check(studio):
    page = studio.page
    example = 'example "Wrong"\n    expect hand-limit is 8\n'
    mine = project_of(REMIX.replace("cuttle", "base") + example, base_rules=REMIX + "setting dealer-hand: 5\n")
    studio.begin(mine, "rules")
    file = page.get_by_role("combobox", name="File")
    page.get_by_role("button", name="base.rules, line 6").click()
    expect(page.locator(".cm-line.lit")).to_contain_text("dealer-hand: 5")
    expect(file).to_have_value("base.rules")
    page.get_by_role("button", name="Change to an equals sign").click()

    page.get_by_role("button", name=re.compile("^Nine:")).click()
    expect(page.locator(".cm-line.lit")).to_contain_text('action one-off "Nine"')
    expect(file).to_have_value("bundled:games/cuttle.rules")
    page.keyboard.type("x")
    page.keyboard.press("Enter")
    expect(line_with(page, '"Nine"')).to_have_js_property("textContent", '    action one-off "Nine"')
    studio.check_access()
    page.get_by_role("button", name="Change this rule").click()
    expect(file).to_have_value("game.rules")
    expect(page.locator(".cm-line.lit")).to_have_text('action one-off "Nine"')
    assert '\naction one-off "Nine"\n    says' in studio.text()

    page.get_by_role("button", name="Check thoroughly").click()
    found = page.get_by_role("list", name="Mistakes and warnings")
    expect(found).to_contain_text('In the example "Wrong", this does not hold')
    expect(verdict(page)).to_contain_text("300 random games played")
    expect(page.locator(".cm-lintRange-error").first).to_contain_text("expect")
    studio.edit("hand-limit is 8", "hand-limit is 7")
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)

    page.set_viewport_size(PHONE)
    page.get_by_role("group", name="Show").get_by_role("button", name="Rulebook").click()
    expect(page.locator(".cm-content")).to_be_hidden()
    studio.check_access()
    page.get_by_role("button", name=re.compile("^Ace:")).click()
    expect(page.locator(".cm-line.lit")).to_be_in_viewport()
    studio.check_access()


@pytest.mark.parametrize("home", ["site"], indirect=True)
def test_typing_needs_no_python(studio):
    held = []
    studio.context.route(re.compile("/packs/"), lambda route: held.append(route))
    studio.bundled("pig", "rules")
    studio.page.get_by_role("textbox", name="Rules in").press_sequentially("# Early")
    assert studio.text().startswith("# Early")
    expect(verdict(studio.page)).to_contain_text("You can type")
    studio.context.route(re.compile("/packs/"), lambda route: route.continue_())
    for route in held:
        route.continue_()
    expect(studio.page.locator(".tok-comment").first).to_contain_text("# Early")
