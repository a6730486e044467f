"""Games played by clicking."""

import json
import re
import subprocess
import sys

from playwright.sync_api import expect

from cardwright.playtest.learning import Learning
from cardwright.playtest.seats import parse_seats
from cardwright.workbench.open import load
from cardwright.workbench.table.start import new_match
from tests.studio.browser.homes import PHONE

# However slow the machine, both clicks are of one moment. The second lands on the button that has come meanwhile.
DOUBLE_CLICK_ACROSS_THE_COVER = """async move => {
  const [first, second] = [1, 2].map(detail => new MouseEvent("click", { detail, bubbles: true }));
  const cover = () => document.querySelector('.table-prompt[data-stage="covered"] button');
  move.dispatchEvent(first);
  while (!cover()) await new Promise(requestAnimationFrame);
  cover().dispatchEvent(second);
  await new Promise(requestAnimationFrame);
}"""
KEEP_WORKERS = """
  window.workers = [];
  window.Worker = class extends Worker { constructor(...given) { super(...given); workers.push(this); } };
"""


def button(within, name):
    return within.get_by_role("button", name=re.compile(f"^{name}") if isinstance(name, str) else name)


def asked(page):
    return page.get_by_role("group", name="What is asked")


def settled(page):
    """Waits until it is up to a person, and says for what."""
    table = page.locator('.table[aria-busy="false"]:not([data-stage="automatic"])')
    return table.get_attribute("data-stage")


def new_game(page, seed, *people):
    settled(page)
    button(page, "More").click()
    page.get_by_role("radio", name="Instant").check()
    button(page.get_by_role("dialog"), "New game").click()
    for at, name in enumerate(people, 1):
        page.get_by_role("combobox", name=f"Player {at}").select_option("Person")
        page.get_by_role("textbox", name=f"Name of player {at}").fill(name)
    page.get_by_role("textbox", name="Seed").fill(str(seed))
    button(page, "Deal").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def seat_expert(page):
    button(page, "New game").click()
    page.get_by_role("combobox", name="Player 2").select_option("Expert bot")
    button(page, "Deal").click()


def click_card(page, name):
    """By its corner, which no other card lies over."""
    button(page, name).first.click(position={"x": 9, "y": 20})


def click_on(page):
    """Takes the first thing on offer: a lit card, and then its first play."""
    lit, moves = button(page, re.compile(r"\(lit\)$")), page.get_by_role("group", name="Moves", exact=True)
    plays = button(moves, "(?!Why not)")
    is_begun = button(asked(page), "Back").count()
    (plays if plays.count() and (is_begun or not lit.count()) else lit).first.click(position={"x": 9, "y": 14})


def saved(studio):
    button(studio.page, "More").click()
    _, content = studio.download(button(studio.page, "Download a save"))
    button(studio.page.get_by_role("dialog"), "Close").click()
    return content


def test_a_whole_game_is_the_one_that_its_seed_gives_in_the_terminal(studio, tmp_path, monkeypatch):
    page = studio.page
    studio.bundled("cuttle")
    expect(asked(page).get_by_role("heading")).to_have_text("Your move")
    new_game(page, 1)

    button(page, "Why not Pass").click()
    expect(page.get_by_role("dialog", name="Not allowed")).to_contain_text("only if no cards in deck")
    studio.check_access()
    button(page, "Show the line").click()
    expect(page.locator(".cm-activeLine")).to_contain_text("only if no cards in deck")
    studio.tab("Play")

    button(page, "Seven of diamonds").press("Enter")
    expect(button(page, "Points")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="Your side")).to_contain_text("score 7 of 21")
    settled(page)
    button(page.get_by_role("main"), "Undo").click()
    expect(asked(page)).to_contain_text("Took back “points 7♦”.")
    button(page, "Hint").click()
    button(page.get_by_role("dialog", name="Hint"), re.compile("to win")).first.click()
    expect(page.get_by_role("region", name="Latest moves")).to_contain_text("Bot:")
    settled(page)
    before = page.get_by_role("region", name="The table").aria_snapshot()
    page.reload()
    settled(page)
    assert page.get_by_role("region", name="The table").aria_snapshot() == before

    while settled(page) != "over":
        click_on(page)
    expect(asked(page).get_by_role("heading")).to_have_text(re.compile(r"^(You win|Bot wins), by the rule"))
    button(page, "See the review").click()
    expect(page.get_by_role("heading", name="Winning chances")).to_be_visible()
    studio.check_access()
    page.keyboard.press("Escape")

    (tmp_path / "save.json").write_bytes(save := saved(studio))
    moves = [each["move"] for each in json.loads(save)["moves"]]
    match = new_match(load("cuttle"), parse_seats("human,bot", 2), 1)
    while not match.over:
        match.play(match.automatic_move() if match.is_automatic else moves[match.moves])
    assert match.state.history == moves
    for name in ("HOME", "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):  # where the terminal autosaves
        monkeypatch.setenv(name, str(tmp_path))
    resumed = subprocess.run(
        [sys.executable, "-m", "cardwright.cli", "play", "--resume", "save.json"],
        cwd=tmp_path, input="", capture_output=True, encoding="utf-8", check=True,
    )  # fmt: skip
    assert f"resumed after move {len(moves)}" in resumed.stdout

    button(page, "Play again").click()
    expect(asked(page).get_by_role("heading")).to_have_text("Your move")

    button(page, "New game").click()
    page.get_by_role("combobox", name="Player 1").select_option("Bot")
    page.get_by_role("textbox", name="Seed").fill("5")
    button(page, "Deal").click()
    expect(button(page, "Play again")).to_be_visible()
    match = new_match(load("cuttle"), parse_seats("bot", 2), 5)
    while not match.over:
        match.play(match.automatic_move())
    assert [each["move"] for each in json.loads(saved(studio))["moves"]] == match.state.history


def test_people_at_one_phone_never_find_a_covered_hand_in_the_page(studio):
    page = studio.page
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark", reduced_motion="no-preference")
    studio.bundled("cuttle")
    new_game(page, 1, "Ana", "<b>Ben</b>")
    button(page, "More").click()
    page.get_by_role("radio", name="Slow").check()
    page.keyboard.press("Escape")
    anas = re.compile(r"Ace of clubs|Seven of diamonds|King of diamonds|A♣|7♦|K♦|\b(AC|7D|KD)\b")
    bens = re.compile(r"Five of spades|Queen of diamonds|King of spades|5♠|Q♦|K♠|\b(5S|QD|KS)\b")

    assert not anas.search(page.content())
    button(page, "I am Ana").click()
    click_card(page, "King of diamonds")
    button(page, "Read card").click()
    expect(page.get_by_role("dialog", name="King of diamonds")).to_contain_text("King.")
    click_card(page, "Eight of hearts")
    for each in (button(page, "Points"), button(page, "King of diamonds"), asked(page).get_by_role("heading")):
        expect(each).to_be_in_viewport(ratio=1)
    assert anas.search(page.content()) and not bens.search(page.content())
    studio.check_access()
    button(page, "Points").click()
    expect(page.locator(".table-flights").get_by_label("Eight of hearts")).to_be_attached()
    expect(asked(page).get_by_role("heading")).to_have_text("Pass the screen to <b>Ben</b>")
    assert not anas.search(page.content()) and not bens.search(page.content())

    button(page, "I am <b>Ben<").click()
    expect(button(page, "Queen of diamonds")).to_be_visible()
    expect(page.locator("[aria-live]", has_text="Ana: points 8♥")).to_be_attached()
    assert not anas.search(page.content())
    settled(page)
    page.reload()
    assert settled(page) == "covered"
    assert not bens.search(page.content())

    button(page, "I am <b>Ben<").click()
    page.evaluate(DOUBLE_CLICK_ACROSS_THE_COVER, button(page, "Draw").element_handle())
    assert settled(page) == "covered"
    button(page, "How to play").click()
    expect(page.get_by_role("article", name="Rulebook")).to_contain_text("Scuttle")
    studio.check_access()


def test_a_game_outlasts_edits_and_the_loss_of_python(studio):
    page = studio.page
    page.add_init_script(KEEP_WORKERS)
    studio.bundled("hearts")
    new_game(page, 1)
    hand = page.get_by_role("group", name=re.compile("^Your hand"))
    for picked in range(1, 4):
        hand.get_by_role("button", pressed=False).first.click(position={"x": 9, "y": 40})
        expect(hand.get_by_role("button", pressed=True)).to_have_count(picked)
    hand.get_by_role("button", pressed=True).first.click(position={"x": 9, "y": 40})
    expect(asked(page)).to_contain_text("Pick 1 more card.")
    hand.get_by_role("button", pressed=False).last.click()
    button(page, "Pass ").click()
    expect(page.get_by_role("region", name="Latest moves")).to_contain_text("Bot 3")
    settled(page)

    if studio.folder is None:
        page.evaluate("workers[0].terminate()")
    else:
        match = studio.in_module("table/match.js", "table => table.matchId.value")
        studio.in_module("core/python.js", "(python, match) => python.call('table.close', { match })", match)
    click_on(page)
    button(page, "Play ").click()
    expect(hand).to_have_accessible_name("Your hand, 12 cards")

    status = page.get_by_role("main").get_by_role("status")
    studio.edit("limit = 100", "limit = 5")
    expect(status).to_contain_text("The game carries on under your new rules.")
    expect(page.get_by_role("group", name="Your side")).to_contain_text("score 0 of 5")
    studio.edit("limit = 5", "limit = 5 +")
    expect(status).to_contain_text("the game goes on under the old ones")
    studio.check_access()
    studio.edit("limit = 5 +", "limit = 5")
    studio.edit("pass-cards = 3", "pass-cards = 2")
    button(page, "Go on from just before move 1").click()
    expect(asked(page)).to_contain_text("Pick 2 cards.")

    settled(page)
    other = studio.another_tab().page
    other.goto(page.url)
    settled(other)
    button(other, "More").click()
    button(other, "Concede").click()
    expect(button(other, "Play again")).to_be_visible()
    settled(other)
    page.evaluate("dispatchEvent(new Event('focus'))")  # every tab of a headless browser has the focus
    expect(asked(page).get_by_role("heading")).to_contain_text("You concede.")
    other.close()

    studio.bundled("pig")
    expect(button(page, "Roll")).to_be_visible()
    seat_expert(page)
    expect(page.get_by_role("progressbar", name="The expert's learning")).to_have_attribute("value", re.compile("."))
    button(page, "Cancel, and let the bot play").click()
    expect(page.get_by_role("group", name="Bot", exact=True)).to_be_visible()
    lesson = Learning(load("pig"), work=1000, cache=False).finish()  # too little to help
    studio.in_module("core/work.js", "(work, lesson) => work.remember('lesson', lesson)", lesson.to_json())
    seat_expert(page)
    expect(page.get_by_text("Learning this game did not help")).to_be_visible()
    expect(page.get_by_role("group", name="Expert", exact=True)).to_be_visible()
