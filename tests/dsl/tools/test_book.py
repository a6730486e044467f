import pytest

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import bundled_games
from cardwright.dsl.tools.book import book_of, chapters_of
from cardwright.dsl.typed.rulebook import card_list, rulebook, sentences
from tests.support import on_a_table


def lists(game):
    chapters = chapters_of(load_rules(game))
    return {each.title: leads for each in chapters if (leads := [item.lead for item in each.passages if item.lead])}


def test_a_turns_choices_are_a_list_and_each_power_has_a_line():
    assert lists("cuttle") == {
        "A turn": ["Draw", "Points:", "King:", "Glasses:", "Scuttle:", "Jack:", "Queen:", "One-off effects:", "Pass:"],
        "One-off effects": ["Counter:", "Ace:", "Two:", "Three:", "Four:", "Five:", "Six:", "Seven:", "Nine:"],
    }
    assert lists("skirmish") == {
        "A turn": ["Play:", "Attack:", "Done:"],
        "What cards do": ["Arriving:", "Dying:", "Guard:", "Token:"],
    }


def test_the_choices_of_a_phase_stay_with_it():
    assert list(lists("leduc-poker")) == ["Betting"]


@pytest.mark.parametrize("game", ["cuttle-partners", "euchre", "market-town"])
def test_every_sentence_stands_once_as_it_was_written(game):
    rules = load_rules(bundled_games()[game])
    written = [" ".join(sentences(rules, rule)) for step in rulebook(rules) for rule in step.rules]
    said = [passage.said for chapter in chapters_of(rules) for passage in chapter.passages]
    assert sorted(filter(None, said)) == sorted(filter(None, written))


def test_seats_and_cards_are_named_as_a_person_would():
    rules = load_rules(
        on_a_table("""
        card "Grave Robber", 2 copies
        setting prize = Grave-Robber
        use handicap
        setup "Prize"
            says "Set each {prize} aside."
        """)
    )
    text = " ".join(step.text for step in rulebook(rules))
    assert "Set each Grave Robber aside." in text
    assert "The strongest player takes the first seat," in text


def test_the_faces_of_dice_are_not_listed_as_cards():
    rules = load_rules(on_a_table('card "Spy", 2 copies\n    cost 1\nzone cup: shared, starts with 2 dice'))
    assert card_list(rules)[52:] == ["Spy ×2: cost 1."]


def test_a_reader_is_told_when_the_game_stops_and_then_who_wins():
    *_, stopping, winning = chapters_of(load_rules("hearts"))[-1].passages
    assert stopping.text.startswith("The game stops") and winning.text.startswith("When the game stops")


@pytest.mark.parametrize("game", ["go-fish", "goofspiel", "pick-and-pass", "kuhn-poker", "leduc-poker"])
def test_an_ending_from_the_library_goes_on_to_say_when_this_game_stops(game):
    ending = chapters_of(load_rules(game))[-1].passages[-1]
    assert ending.text.startswith("When the game stops, whoever has the most points wins. It stops ")


def test_the_list_of_cards_leaves_their_flavour_out(tmp_path):
    (tmp_path / "cards.csv").write_text("Name,Cost,Flavour\nSpy,1,Nobody saw her come or go.\n")
    (game := tmp_path / "mine.rules").write_text('language 1\nremix "Mine" of cuttle\ncards from "cards.csv"\n')
    spy = book_of(load_rules(game)).cards[-1]
    assert (spy.title, spy.details) == ("Spy", ("×1", "cost 1"))
