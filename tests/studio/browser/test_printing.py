import re

import pytest
from playwright.sync_api import expect

from tests.studio.browser.homes import PHONE
from tests.studio.paper.printed import RULES, png

CARDS = "Name,Cost,Text,Picture\nWolf,1,,wolf.png\nRat,2," + "Gnaw on every card in sight. " * 15 + ",\n"
MM = 96 / 25.4
DRAWING = "svg => [svg.dataset.sky, ...[...svg.querySelectorAll('path')].map(path => path.getAttribute('d'))]"


def test_a_game_is_printed_as_it_looks_at_the_table(studio):
    page = studio.page
    studio.begin({"main": "small.rules", "files": {"small.rules": RULES, "cards.csv": CARDS}}, "export")
    page.evaluate("void (window.print = () => (window.printed = true))")
    if studio.folder:
        (next(studio.folder.rglob("small.rules")).parent / "wolf.png").write_bytes(png())
    else:
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Add the cards' pictures").click()
        chooser.value.set_files({"name": "wolf.png", "mimeType": "image/png", "buffer": png()})
        expect(page.get_by_text("1 of 1 added")).to_be_visible()
    page.get_by_label("Backs, for printing").check()
    page.get_by_role("button", name="Print", exact=True).click()
    expect(page.get_by_text("2 cards and 3 reference cards on 1 sheet")).to_be_visible()
    assert page.evaluate("window.printed")
    studio.check_access()

    page.emulate_media(media="print")
    expect(page.locator("#app")).to_be_hidden()
    rat = page.locator(".export-printout .card-face").nth(1)
    card, words = rat.bounding_box(), rat.locator(".face-words").bounding_box()
    assert (card["width"] / MM, card["height"] / MM) == pytest.approx((63, 88), abs=0.3)
    assert words["y"] + words["height"] < card["y"] + card["height"]
    expect(page.locator(".export-printout .face-photo")).to_have_css("background-image", re.compile("data:image/png"))
    on_paper = rat.locator(".face-landscape").evaluate(DRAWING)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 4
    # Gradients on its backs would make a large deck take minutes to print.
    expect(page.locator(".export-printout .card-back > span").first).to_have_css("background-image", "none")
    page.emulate_media(media="screen")

    page.set_viewport_size(PHONE)
    name, data = studio.download(page.get_by_role("button", name="Download to print later"))
    assert name == "small.html" and b"data:image/png" in data
    studio.check_access()
    page.reload()
    studio.tab("Cards")
    expect(page.locator("img.face-photo")).to_be_visible()
    assert page.locator(".face-landscape").evaluate(DRAWING) == on_paper
