"""PDFs, as another library reads and draws them."""

from functools import partial

import pypdfium2
import pytest
import typst

from cardwright.studio.paper.pdf import pdf
from tests.studio.paper.printed import game_in, png, printout

MM = 72 / 25.4
SIZES = {"poker": (63, 88), "bridge": (57, 89), "euro": (59, 92), "tarot": (70, 120), "mini": (44, 63)}
SENTENCE = "When this arrives, deal two damage to every enemy creature. "
PIXELS = 10  # to a millimetre


def pages(made):
    return list(pypdfium2.PdfDocument(pdf(made)[0]))


def words(page, **box):
    return " ".join(page.get_textpage().get_text_bounded(**box).split())


def dark_runs(line):
    """Where each starts and ends, in millimetres."""
    edges = [at / PIXELS for at in range(1, len(line)) if (line[at] < 150) != (line[at - 1] < 150)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def drawn(page):
    return page.render(scale=PIXELS / MM, grayscale=True).to_numpy().squeeze()


def cuts(page):
    """The marks along the top and down the left, as a ruler would find them on the paper."""
    picture = drawn(page)
    found = []
    for lines in (picture, picture.T):
        outermost = next(at for at, line in enumerate(lines) if line.min() < 150)
        found.append([(start + end) / 2 for start, end in dark_runs(lines[outermost + PIXELS])])
    return found


@pytest.mark.parametrize(
    ("size", "paper", "bleed"),
    [("poker", "a4", False), ("poker", "letter", True), *((x, "letter", False) for x in SIZES)],
)
def test_a_printed_card_measures_what_it_should(tmp_path, size, paper, bleed):
    game = game_in(tmp_path, ("Wolf", 1, 1, "", ""))
    (page,) = pages(printout(game, ["cards"], size=size, paper=paper, has_bleed=bleed))
    sheet = {"a4": (210, 297), "letter": (215.9, 279.4)}[paper]
    assert [side / MM for side in page.get_size()] == pytest.approx(sheet, abs=0.1)
    for marks, length in zip(cuts(page), SIZES[size], strict=True):
        gaps = [after - before for before, after in zip(marks, marks[1:], strict=False)]
        assert len(gaps) >= 2 and gaps == pytest.approx(([length, 6.35 if bleed else length] * 9)[: len(gaps)], abs=0.3)
    # The card itself stands between its marks: its spine keeps the same distance from the cut on three sides.
    (left, *_), (top, bottom, *_) = cuts(page)
    edge = 0.04 * SIZES[size][0]
    spine = dark_runs(drawn(page)[: round(bottom * PIXELS), round((left + 1.8 * edge) * PIXELS)])
    assert (spine[0][0], spine[-1][1]) == pytest.approx((top + edge, bottom - edge), abs=0.3)


def test_a_back_lies_behind_its_card(tmp_path):
    front, back = pages(printout(game_in(tmp_path, ("Wolf", 2, 1, "", "")), ["cards"], has_backs=True))
    xs, ys = cuts(front)
    held_to_the_light = drawn(back)[round((ys[0] + 15) * PIXELS), ::-1]
    middles = [(start + end) / 2 for start, end in dark_runs(held_to_the_light)]
    assert middles == pytest.approx([(xs[0] + xs[1]) / 2, (xs[1] + xs[2]) / 2], abs=0.3)


def test_cuttle_can_be_played_from_its_cards():
    *sheets, rulebook, notes = map(words, pages(printout("cuttle")))
    cards = " ".join(sheets)
    assert len(sheets) == 6
    for power in ("Scrap every point card.", "Queen's guard:", "While you have glasses", "Counter:"):
        assert cards.count(power) == 4
    assert cards.count("Scuttle:") == 2  # on the reference cards
    assert "• Ace: scrap every point card. • Two:" in rulebook
    assert "Which card swung the game most?" in notes


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("points", [3, 5])
def test_the_playtest_sheet_is_one_page(tmp_path, paper, points):
    game, asked = game_in(tmp_path, ("Wolf", 1, 1, "", "")), '    talk about "Which card did you fear?"\n'
    game.write_text(game.read_text().replace(asked, asked * points))
    (page,) = pages(printout(game, ["playtest"], paper=paper))
    assert words(page).count("Which card did you fear?") == points


def test_every_word_stays_on_its_card(tmp_path):
    texts = [SENTENCE * 3, SENTENCE * 8, SENTENCE * 40, "W" * 300, '#panic("x") $a$ *b* <c> @d \\ // Zażółć']
    game = game_in(tmp_path, *((f"Card {at}", 1, 1, f"{text} fin", "") for at, text in enumerate(texts)))
    made = printout(game, ["cards"])
    (page,) = pages(made)
    for (x, y, _), text in zip(made.sheets[0].slots, texts, strict=True):
        box = {"left": x + 2, "right": x + 61, "top": 297 - y - 2, "bottom": 297 - y - 86}
        found = words(page, **{side: at * MM for side, at in box.items()})
        assert f"{text}fin".replace(" ", "") in found.replace(" ", "").replace("\u200b", "")
    assert [(each.code, "Card 2" in each.problem) for each in made.warnings] == [("small-print", True)]


def test_a_missing_font_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(typst, "Fonts", partial(typst.Fonts, include_system_fonts=False))
    texts = {"Éclair": "Привет", "राजा": "", "Dragon": "青龍の", "Flag": "🇮🇳", "Wingding": "\uf0ab"}
    game = game_in(tmp_path, *((name, 1, 1, text, "") for name, text in texts.items()))
    _, warnings = pdf(printout(game))
    assert [(each.code, each.span.line, each.fix.split(",")[0]) for each in warnings] == [
        ("missing-font", 3, "install Noto Sans Devanagari"),
        ("missing-font", 4, "install Noto Sans CJK"),
        ("missing-font", 5, "install Noto Color Emoji"),
        ("missing-font", 6, "install the font that it was copied from"),
    ]


def test_a_missing_font_is_named_among_those_of_this_computer(tmp_path):
    unheard_of = "\U00030000"  # a Chinese sign too rare for the usual fonts
    made = printout(game_in(tmp_path, ("Éclair", 1, 1, "2 × 3", ""), ("Dragon", 1, 1, unheard_of, "")), ["cards"])
    assert [each.problem for each in pdf(made)[1]] == [
        f'no font on this computer has "{unheard_of}" (U+30000), so Dragon will print wrongly'
    ]


def test_a_picture_is_printed_and_one_that_cannot_be_decoded_is_a_warning(tmp_path):
    game = game_in(tmp_path, ("Wolf", 1, 1, "", "wolf.png"), ("Rat", 1, 1, "", "rat.png"))
    (tmp_path / "wolf.png").write_bytes(png())
    (tmp_path / "rat.png").write_bytes(png(pixels=b"no pixels"))
    data, warnings = pdf(printout(game, ["cards"]))
    assert [(each.code, each.problem) for each in warnings] == [
        ("no-picture", 'the picture of Rat, "rat.png", is damaged')
    ]
    picture = pypdfium2.PdfDocument(data)[0].render(scale=1 / MM).to_numpy()
    assert picture[60, 47].tolist()[:3] == [255, 0, 255]
