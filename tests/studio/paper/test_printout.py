import re
from functools import partial
from html.parser import HTMLParser
from textwrap import dedent

import pytest

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import bundled_games
from cardwright.studio.paper.fonts import font_notes
from cardwright.studio.paper.html import document
from cardwright.studio.paper.printout import Earlier
from cardwright.workbench.errors import Refusal
from cardwright.workbench.printing.pictures import MOST_BYTES, picture_of, read_picture
from tests.studio.paper.printed import SVG, game_in, jpeg, png, printout


def since(old):
    return Earlier(load_rules(old), partial(read_picture, old.parent))


def copies(made):
    return {each.card.face.name: each.card.face.copies for each in made.cards}


@pytest.mark.parametrize("game", bundled_games())
def test_a_bundled_game_prints_whole(game):
    made = printout(game)
    rules = load_rules(game)
    dealt = [card for sheet in made.sheets for *_, card in sheet.slots]
    assert made.warnings == []
    assert (len(dealt) - dealt.count(None), dealt.count(None)) == (
        len(rules.deck.names) - rules.deck.dice.bit_count(),
        rules.merged.players.most,
    )


def test_words_stay_text_and_nothing_is_fetched(tmp_path):
    hostile = '"></style><script>alert(1)</script><img src=http://example.invalid/x>'
    game = game_in(tmp_path, ("Wolf <b>", 3, 1, hostile, "wolf.png"), ("राजा", 1, 1, "", "wolf.png"))
    (tmp_path / "wolf.png").write_bytes(png())
    made = printout(game)
    html, tags, texts = document(made).text, [], []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda *tag: tags.append(tag), texts.append
    parser.feed(html)
    assert texts.count(hostile) == 3
    assert not {name for name, _ in tags} & {"script", "img", "link", "a"}
    assert not {key for _, attributes in tags for key, _ in attributes} & {"src", "href"}
    assert re.findall(r"url\((.{15})", html) == ['"data:image/png']
    assert [each.fix for each in font_notes(made)] == ["if it shows as a box, install Noto Sans Devanagari"]


def test_a_card_that_is_too_full_is_in_the_rulebook_however_many_there_are(tmp_path):
    game = game_in(tmp_path, ("Essay", 1, 1, "Word " * 400, ""), *((f"Rat {at}", 1, 1, "", "") for at in range(70)))
    rulebook = printout(game).pages[0]
    assert [part.lead for part in rulebook.parts if part.form == "entry"] == ["Essay ×1"]


def test_a_number_that_reads_as_another_upside_down_is_underlined(tmp_path):
    game = game_in(tmp_path, *((str(number), 1, number, "", "") for number in (5, 6, 8, 9, 16, 66, 68, 69)))
    made = printout(game, ["cards"])
    assert [each.card.face.index for each in made.cards if each.is_underlined] == ["6", "9", "66", "68"]
    assert document(made).text.count('"face-paper underlined"') == 4


def test_only_what_an_edit_changed_is_printed(tmp_path):
    same = [("Owl", 2, 1, "", ""), ("Elk", 1, 1, "", "elk.png")]
    old = [("Wolf", 2, 1, "", ""), ("Rat", 2, 1, "", ""), ("Bat", 3, 1, "", ""), ("Eel", 1, 1, "", "")]
    new = [("Fox", 1, 1, "", ""), ("Wolf", 2, 2, "", ""), ("Rat", 5, 1, "", ""), ("Bat", 1, 1, "", "")]
    before, now = game_in(tmp_path / "old", *old, *same), game_in(tmp_path / "new", *new, *same[::-1])
    (now.parent / "elk.png").write_bytes(png())
    made = printout(now, ["cards"], since(before))
    assert (copies(made), made.withdrawn) == ({"Fox": 1, "Wolf": 2, "Rat": 3}, ["Wolf ×2", "Bat ×2", "Eel"])
    (before.parent / "elk.png").write_text(SVG.format(""))
    assert "Elk" in copies(printout(now, ["cards"], since(before)))


def test_a_setting_changes_the_cards_that_tell_of_it(tmp_path):
    remix = cuttle_with(tmp_path, "setting goals = 25, 14, 10, 5, 0\n")
    made = printout(remix, ["cards"], since(bundled_games()["cuttle"]))
    assert list(copies(made)) == [f"King of {suit}" for suit in ("clubs", "diamonds", "hearts", "spades")]


def cuttle_with(folder, lines):
    (remix := folder / "mine.rules").write_text(f'language 1\nremix "Mine" of cuttle\n{dedent(lines)}')
    return remix


def test_a_standard_card_tells_of_a_power_however_it_was_given(tmp_path):
    lines = """
    card "AS"
        says "It cannot be lost."
    every Seven card
        after this enters my points "Luck"
            says "Draw a card."
            draw 1
    block take that "More"
        after points "Bonus"
            says "A Ten brings a Five."
            when card is Ten
            move Five in deck to my hand
    """
    made = printout(cuttle_with(tmp_path, lines), ["cards"])
    said = {each.card.face.word: [words.lead + words.text for words in each.words] for each in made.cards}
    assert said["AS"] == ["It cannot be lost.", "One-off: Scrap every point card."]
    assert said["7H"][1:] == ["Luck: Draw a card."]
    assert (said["10H"], len(said["5H"]), made.warnings) == (["Bonus: A Ten brings a Five."], 1, [])


def test_a_power_without_words_is_a_warning(tmp_path):
    lines = """
    card "Spy"
        after this enters my hand
            draw 1
    block take that "One-off effects"
        action one-off "Ten"
            play Ten
    """
    assert [each.problem for each in printout(cuttle_with(tmp_path, lines), ["cards"]).warnings] == [
        "nothing on Ten of clubs, Ten of diamonds, Ten of hearts and Ten of spades tells players of this rule",
        "nothing on Spy tells players of this rule",
    ]


def test_an_edit_that_no_card_shows_is_told_of(tmp_path):
    lines = 'setting hand-limit = 6\nextend action one-off "Ace"\n    draw 1\n'
    made = printout(cuttle_with(tmp_path, lines), ["cards"], since(bundled_games()["cuttle"]))
    assert made.is_empty and [each.problem for each in made.warnings] == [
        "this rule has changed, but not the words on Ace of clubs, Ace of diamonds, Ace of hearts and Ace of spades",
        'the rulebook has changed under "Your hand"',
    ]


@pytest.mark.parametrize(
    ("game", "told"),
    [
        ("blackjack", "Deal › Play your hands › The house plays"),
        ("president", "Deal › Tribute › Play the round"),
        ("oh-hell", "Follow the suit"),
        ("cheat", "The end You win if your hand is still empty"),
        ("gin-rummy", "When someone has 100 points"),
        ("hearts", "Each heart that you took costs 1 point"),
        ("hearts", "Follow the suit"),
    ],
)
def test_the_reference_card_has_the_order_of_play_and_the_way_to_win(game, told):
    assert told in " ".join(part.lead + part.text for part in printout(game, ["reference"]).reference.parts)


@pytest.mark.parametrize(
    ("game", "size", "headings"),
    [
        ("hearts", "poker", ["A round", "Your turn, in short", "The end"]),
        ("hearts", "tarot", ["A round", "Your turn", "The end"]),
        ("hearts", "mini", ["A round", "Your turn, in short", "The end, in short"]),
    ],
)
def test_the_reference_card_says_where_it_leaves_something_out(game, size, headings):
    parts = printout(game, ["reference"], size=size).reference.parts
    assert [part.text for part in parts if part.form == "heading"] == headings


def test_pictures_are_read_only_from_under_the_folder(tmp_path):
    (art := tmp_path / "game" / "art").mkdir(parents=True)
    for path in (art / "a.png", tmp_path / "secret.png"):
        path.write_bytes(png())
    (art / "link.png").symlink_to(tmp_path / "secret.png")
    (art / "up").symlink_to(tmp_path)
    for path in ("art/a.png", "art\\a.png", "art/../art/a.png"):
        assert read_picture(art.parent, path).data == png()
    outside = ["../secret.png", "..\\secret.png", str(tmp_path / "secret.png"), "art/link.png", "art/up/secret.png"]
    refused = dict.fromkeys(outside, "outside") | {"art": "not a file", "b.png": "not in", "a\0.png": "cannot be"}
    for path, why in (refused | {(art / "a.png").as_uri(): "address", "https://example.invalid/a": "address"}).items():
        with pytest.raises(Refusal, match=why):
            read_picture(art.parent, path)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "not a PNG"),
        (b"a private letter", "not a PNG"),
        (b"<html/>", "not a PNG"),
        (png()[:-20], "damaged"),
        (png().replace(b"IDAT", b"IDAX"), "damaged"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "damaged"),
        (jpeg()[:-2], "damaged"),
        (jpeg(b"\x4f\xff\x8c\0\2"), "damaged"),
        (jpeg(b"\x4f\xff\xcd\0\7\x08\0\x08\0\x08"), "damaged"),
        (jpeg()[:-2] + jpeg(), "damaged"),
        (b"GIF89a\1\0\1\0", "damaged"),
        (b"RIFF\xff\0\0\0WEBPVP8L", "damaged"),
        (png(size=(30_000, 30_000)), "million pixels"),
        (png() + bytes(MOST_BYTES), "larger than 10 MB"),
        (SVG.format("<script>1</script>"), "script"),
        (SVG.format('<rect onload="1"/>'), "script"),
        (SVG.format('<image href="../secret.png"/>'), "outside itself"),
        (SVG.format('<image xlink:href="../secret.png" href="#a"/>'), "outside itself"),
        (SVG.format('<use xlink:href="https://example.invalid/a.svg#a"/>'), "outside itself"),
        (SVG.format("<style>@import 'a.css'</style>"), "outside itself"),
        (SVG.format('<rect fill="url(a.svg#b)"/>'), "outside itself"),
        ('<!DOCTYPE svg [<!ENTITY a "b">]>' + SVG.format("&a;"), "entities"),
    ],
    ids=lambda each: repr(each[:12]),
)
def test_what_is_no_whole_picture_is_refused(data, why):
    with pytest.raises(Refusal, match=why):
        picture_of(data.encode() if isinstance(data, str) else data)


def test_a_jpeg_may_have_restart_marks_and_a_phone_s_film_after_its_end():
    for data in (jpeg(), jpeg(b"\x4f\xff\0\xff\xd0\x4f\xff"), jpeg() + b"ftyp\xff\x8c" + jpeg()):
        assert picture_of(data).kind == "jpeg"


def test_an_svg_may_refer_to_its_own_parts():
    assert picture_of(SVG.format('<use xlink:href="#a" fill="url( \'#b\')"/>').encode()).kind == "svg+xml"
