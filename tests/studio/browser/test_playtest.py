import json
import re

from playwright.sync_api import expect

from tests.playtest.lab.small import RACE, race_with
from tests.studio.browser.homes import PHONE
from tests.studio.support import project_of
from tests.support import cardwright

MARKUP = "<img src=x onerror=alert(1)>"
IDLE = race_with(f'action hoard "{MARKUP}"\n    only if count of my hand is above 52\n').replace(
    "players 2", "players 2 to 3"
)
FAILING_LINE = "move top (1 / (score - score)) of deck to my hand"
# Python keeps only so many runs, so this makes it lose the one under way, as a restart does.
CROWD_OUT = """(python, project) => Promise.all(
    Array.from({ length: 25 }, () => python.call("playtest.start", { project }, "lab")))"""
# The editor takes the place and forgets it.
WATCH_PLACES = "route => { route.wantedPlace.subscribe(place => place && (window.shownPlace = place)); }"


def button(studio, name):
    return studio.page.get_by_role("button", name=name, exact=True)


def heading(studio, name):
    return studio.page.get_by_role("heading", name=name, exact=True)


def field(studio, name):
    return studio.page.get_by_role("spinbutton", name=name)


def line_reached(studio, name):
    studio.in_module("core/route.js", WATCH_PLACES)
    button(studio, name).first.click()
    expect(studio.page).to_have_url(re.compile("/rules$"))
    return studio.text().splitlines()[studio.page.evaluate("shownPlace.line") - 1].strip()


def test_a_playtest_is_the_commands_is_kept_and_goes_out_of_date(studio, tmp_path):
    page = studio.page
    studio.begin(project_of(IDLE), "playtest")
    expect(button(studio, "Compare")).to_be_disabled()
    expect(button(studio, "Compare")).to_have_accessible_description(re.compile("Change a rule first"))
    page.get_by_role("radio", name="Quick").check()
    page.get_by_role("combobox", name="Players").select_option("3")
    page.get_by_text("More choices", exact=True).click()
    field(studio, "Seed").fill("7")
    button(studio, "Run playtest").press("Enter")
    studio.tab("Take it away")
    button(studio, "See the report").click()

    (tmp_path / "game.rules").write_text(IDLE)
    line = ["playtest", str(tmp_path / "game.rules"), "--games", "50", "--seed", "7", "--players", "3", "--json"]
    printed = cardwright(*line, "--html", str(tmp_path / "report.html")).stdout
    first = page.get_by_role("table", name="Who wins").get_by_role("row", name="The first player wins")
    expect(first).to_contain_text("{value:.1%} (".format(**json.loads(printed)["win_rates"][0]))
    expect(page.get_by_role("listitem").filter(has_text="Who played")).to_contain_text("a short lesson")
    studio.check_access()

    studio.edit("cards standard deck", "# two\n# more lines\ncards standard deck")
    studio.saved()
    page.reload()
    expect(page.get_by_text("Out of date.")).to_be_visible()
    assert studio.download(button(studio, "Data (JSON)")) == ("game-playtest.json", printed.encode())
    assert studio.download(button(studio, "Web page"))[1].decode() == (tmp_path / "report.html").read_text("utf-8")
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    studio.check_access()
    assert line_reached(studio, MARKUP) == f'action hoard "{MARKUP}"'


def test_comparing_and_what_goes_wrong_with_a_run(studio):
    page = studio.page
    studio.begin(project_of(RACE), "playtest")
    studio.edit("goal = 30", "goal = 12")
    page.get_by_role("radio", name="Quick").check()
    button(studio, "Compare").click()
    full = heading(studio, "Race before your edits against Race now")
    expect(page.get_by_role("table", name="Which rules differ")).to_contain_text("setting goal = 12")
    expect(page.get_by_text(re.compile("moves a game went from .* a clear change"))).to_be_visible()

    page.get_by_text("More choices", exact=True).click()
    field(studio, "Games").fill("100000")
    button(studio, "Run playtest").click()
    playing = page.get_by_text(re.compile(r"Played [1-9][\d,]* of 100,000 games"))
    expect(playing).to_be_visible()
    expect(heading(studio, "First results")).to_be_visible()
    studio.in_module("core/python.js", CROWD_OUT, project_of(RACE))
    expect(page.get_by_text("Cardwright had to start again")).to_be_visible()
    expect(playing).to_be_visible()
    expect(page.get_by_text(re.compile(r"About \d+ \w+ left"))).to_be_visible()
    studio.check_access()
    button(studio, "Cancel").press("Enter")
    expect(button(studio, "Run playtest")).to_be_focused()
    expect(full).to_be_visible()
    button(studio, "Show what it found so far").click()
    expect(heading(studio, "Unfinished: Playtest of Race")).to_be_visible()

    button(studio, "Run playtest").click()
    expect(playing).to_be_visible()
    studio.in_module("core/work.js", "work => work.recall('playtest')")  # notes are stored in order
    page.reload()
    expect(page.get_by_text("The last playtest had not finished")).to_be_visible()
    expect(full).to_be_visible()

    studio.edit("move top of deck to my hand", "move tpo")
    expect(page.get_by_role("alert").filter(has_text="The rules have a mistake")).to_be_visible()
    studio.edit("move tpo", FAILING_LINE)
    page.get_by_text("More choices", exact=True).click()
    page.get_by_role("combobox", name="Who plays").select_option("strong")
    page.get_by_role("radio", name="Quick").check()
    button(studio, "Run playtest").click()
    expect(page.get_by_role("listitem").filter(has_text='the rule "Draw" divided by 0')).to_be_visible()
    assert line_reached(studio, "Draw") == FAILING_LINE
