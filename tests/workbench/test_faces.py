"""What is printed on each card."""

from pathlib import Path

import pytest

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import bundled_games
from cardwright.dsl.spelling import fold
from cardwright.workbench.card_numbers import Number
from cardwright.workbench.faces import Power, PrintedFace, printed_faces

GAME = 'language 1\ngame "G"\n    players 2\ncards from "cards.csv"\nuse take turns\nuse most points\n'


def faces_of(game: str) -> dict[str, PrintedFace]:
    return printed_faces(load_rules(game))


def listed(folder: Path, text: str) -> dict[str, PrintedFace]:
    (folder / "cards.csv").write_text(text, encoding="utf-8")
    (folder / "g.rules").write_text(GAME, encoding="utf-8")
    return faces_of(str(folder / "g.rules"))


@pytest.mark.parametrize("game", bundled_games())
def test_every_card_has_a_face_of_its_own(game: str) -> None:
    rules = load_rules(game)
    by_name = printed_faces(rules)
    faces = [by_name[fold(name)] for name in rules.deck.names]
    assert [face.word for face in faces] == list(rules.deck.names)
    assert len({face.name for face in faces}) == len(rules.cards)


def test_a_standard_card_says_what_only_its_like_can_do() -> None:
    faces = faces_of("cuttle")
    ace = faces["ah"]
    assert (ace.design, ace.name, ace.index, ace.colour) == ("standard", "Ace of hearts", "A", "red")
    assert ace.powers == (Power("One-off", "Scrap every point card."),)
    assert [power.title for power in faces["2c"].powers] == ["Counter", "One-off"]
    assert "21, 14, 10, 5 and 0" in faces["ks"].powers[0].text
    assert (faces["10d"].powers, faces["10d"].tags, faces["10d"].numbers) == ((), (), ())


def test_a_kind_of_few_cards_is_printed_on_them() -> None:
    faces = faces_of("hearts")
    assert (faces["qs"].tags, faces["ks"].tags) == (("penalty card",), ())
    assert [key for key, face in faces_of("crazy-eights").items() if face.tags] == ["8c", "8d", "8h", "8s"]
    assert not any(face.tags for face in faces_of("cuttle").values())


def test_jokers_and_numbered_cards() -> None:
    joker, card = faces_of("cuttle-three")["red-joker"], faces_of("mini-hanabi")["blue-3"]
    assert (joker.design, joker.name, joker.colour, joker.tags) == ("joker", "Red Joker", "red", ())
    assert (card.design, card.name, card.index, card.colour) == ("numbered", "Blue 3", "3", "blue")


def test_an_own_card_has_its_price_in_the_corner_and_no_number_twice() -> None:
    face = faces_of("skirmish")["slinger"]
    assert face.corner == Number("cost", "3", 0, True)
    assert [(each.name, each.words) for each in face.numbers] == [("attack", "2"), ("health", "3")]
    assert face.text.startswith("When it arrives, deal 1 damage")
    assert faces_of("courtiers")["regent"].corner == Number("rank", "8", 0, False)


def test_colour_follows_a_colour_word_or_else_a_tag_and_comes_with_a_shape(tmp_path: Path) -> None:
    faces = listed(tmp_path, "Name,Type,Hue\nImp,Beast,Red\nElf,Beast,Green\nOrc,Folk,Red\nAsh,Folk,\n")
    assert [face.colour for face in faces.values()] == ["red", "green", "red", "grey"]
    faces = faces_of("market-town")
    assert faces["penny"].colour == faces["crown"].colour != faces["inn"].colour
    assert len({face.symbol for face in faces.values()}) == len({face.colour for face in faces.values()})


def test_notes_and_serial_numbers_are_not_printed(tmp_path: Path) -> None:
    text = "ID,Name,Cost,Notes,Flavour\n1,Imp,X,too strong,It bites.\n2,Elf,2,,\n"
    imp = listed(tmp_path, text)["imp"]
    assert (imp.corner, imp.numbers, imp.tags, imp.flavour) == (Number("cost", "X", 0, True), (), (), "It bites.")
