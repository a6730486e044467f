"""Drawing with a reshuffle, starting decks, markets, choices among effects, swapping, tokens and narration."""

import textwrap

import pytest

import cardwright
from tests.interpreter.duel import at
from tests.support import on_a_table, played, replaced, source

MARKET = """
language 1
game "Market"
    players 2 to 3
card "Copper", 24 copies
card "Dagger", 6 copies
card "Ship", 8 copies
zone stock: shared, face down, ordered, starts with cards except Copper
zone market: shared, face up, refills to 3 from stock
zone deck: each player, face down, ordered, starts with 7 Copper, 2 Dagger, refills from my discards
zone hand: each player, face down, played from
zone discards: each player, face up
track coins, spent: each player
bookkeeping spent
use hidden hands
block take turns
    turn "Turn"
        take actions
        move my hand to my discards
        draw 5
    action buy "Buy"
        pick wanted: market
        only if spent is below 2
        add 1 to my spent
        move wanted to my discards
    action done "Done"
        only if coins is 0
        end the turn
    ending "End"
        when turn-number is above 9
"""


def market(*changes, **options):
    return cardwright.load(source(replaced(MARKET, *changes)), **options)


def doing(effect, players="2", **position):
    rules = (
        f'track n: each player\nblock table\n    action go "Go"\n{textwrap.indent(textwrap.dedent(effect), " " * 8)}'
    )
    return played(cardwright.load(on_a_table(rules, players)).start(1, position=position), "go")


def test_each_player_starts_with_a_shuffled_deck_of_their_own():
    states = [market(players=3).start(seed) for seed in range(4)]
    assert all(sorted(state.cards("deck", 2)) == ["Copper"] * 7 + ["Dagger"] * 2 for state in states)
    assert len({tuple(state.cards("deck", 0)) for state in states}) > 1
    assert states[0].cards("out-of-play") == ["Copper"] * 3 and states[0].cards("stock") == ["Ship"] * 5


def test_too_few_copies_for_the_starting_decks_is_refused():
    with pytest.raises(cardwright.RulesError, match="takes 21 of Copper.*\n.*\n.*give the card 21 copies"):
        market(("24 copies", "20 copies"), players=3)


def test_a_market_refills_while_its_stock_lasts():
    state = market().start(position={"market": ["Ship", "Ship", "Ship"], "stock": ["Dagger"]})
    assert sorted(played(state, "buy Ship").cards("market")) == ["Dagger", "Ship", "Ship"]
    assert played(state, "buy Dagger").cards("market") == ["Ship", "Ship"]


def test_a_draw_takes_what_is_left_before_it_reshuffles():
    state = market().start(1, position={"deck": [["Dagger", "Dagger"], []], "discards": [["Copper"] * 6, []]})
    state.play("done")
    assert sorted(state.cards("hand", 0)) == ["Copper"] * 3 + ["Dagger"] * 2
    assert (state.cards("deck", 0), state.cards("discards", 0)) == (["Copper"] * 3, [])


def test_a_draw_that_just_empties_the_deck_does_not_reshuffle():
    state = market().start(1, position={"deck": [["Copper"] * 5, []], "discards": [["Ship"], []]})
    assert played(state, "done").cards("discards", 0) == ["Ship"]


def test_actions_are_taken_until_the_turn_is_ended_or_there_are_none():
    position = {"market": ["Ship"] * 3}
    assert played(market().start(position=position), "buy Ship", "buy Ship").player == 0
    assert played(market().start(position=position), "buy Ship", "done").player == 1
    assert played(market().start(position=position | {"coins": [1, 0]}), "buy Ship", "buy Ship").player == 1


def test_ending_the_turn_stops_any_loop_of_actions():
    game = market(("take actions", "repeat until false\n            take an action\n        take an action"))
    assert played(game.start(1), "done").player == 1


def test_bookkeeping_is_in_no_view():
    state = played(market().start(1), "buy Ship")
    assert state.value("spent", 0) == 1
    assert "coins" in state.view(0).to_json() and not any(w in state.view(0).to_json() for w in ("spent", "ended"))


CHOICE = """
choose one
    "3 coins"
        add 3 to my n
    "Draw a card"
        only if any cards in deck
        draw 1
"""


def test_choosing_one_of_several_effects():
    state = doing(CHOICE, deck=["2C"])
    assert list(state.legal_moves()) == ["choose 3-coins", "choose Draw-a-card"]
    assert played(state.clone(), "choose 3-coins").value("n", 0) == 3
    assert (played(state, "choose draw-a-card").cards("hand", 0), state.value("n", 0)) == (["2C"], 0)
    assert list(doing(CHOICE).legal_moves()) == ["choose 3-coins"]


MAY = """
you may "Draw"
    only if any cards in deck
    draw
otherwise
    add 1 to my n
"""


def test_you_may():
    state = doing(MAY, deck=["2C"])
    assert list(state.legal_moves()) == ["choose Draw", "choose nothing"]
    assert played(state.clone(), "choose nothing").value("n", 0) == 1
    assert (played(state, "choose Draw").cards("hand", 0), state.value("n", 0)) == (["2C"], 0)


def test_what_cannot_be_done_is_not_asked():
    state = doing(MAY)
    assert (state.player, state.value("n", 0)) == (1, 1)


def test_zones_swap_their_cards():
    state = doing("swap my hand with opponent's hand", hand=[["2C", "3C"], ["KS"]])
    assert [state.cards("hand", seat) for seat in (0, 1)] == [["KS"], ["2C", "3C"]]


@pytest.mark.parametrize(
    ("line", "deck", "hand"),
    [
        ("swap 3C with KS", ["2C", "KS", "4C"], ["3C"]),
        ("swap my hand with top of deck", ["KS", "3C", "4C"], ["2C"]),
        ("swap 4C with 2C", ["4C", "3C", "2C"], ["KS"]),
        ("swap 2C with 3C", ["3C", "2C", "4C"], ["KS"]),
        ("swap 2C with top of pile", ["2C", "3C", "4C"], ["KS"]),
    ],
)
def test_cards_swap_their_places(line, deck, hand):
    state = doing(line, deck=["2C", "3C", "4C"], hand=[["KS"], []])
    assert (state.cards("deck"), state.cards("hand", 0)) == (deck, hand)


@pytest.mark.parametrize(
    ("lines", "hands"),
    [
        ("pass hand to the left", [["4C"], ["2C"], ["3C"]]),
        ("pass hand to the right", [["3C"], ["4C"], ["2C"]]),
        ("eliminate seat 1\npass hand to the left", [["4C"], ["3C"], ["2C"]]),
    ],
)
def test_hands_pass_round(lines, hands):
    state = doing(lines, "3", hand=[["2C"], ["3C"], ["4C"]])
    assert [state.cards("hand", seat) for seat in range(3)] == hands


def test_a_player_who_is_brought_back_has_turns_again():
    state = doing("if turn-number is 1\n    eliminate left\notherwise\n    bring back players", "3", hand=[[], [], []])
    assert (state.player, played(state, "go").player, played(state, "go").player) == (2, 0, 1)
    assert "Seat 1 is back in." in state.view(0).log


def test_a_token_is_made_as_new_while_there_are_any():
    rules = """
    card "Wolf", 3 copies
        health 1, tags Creature
        after this leaves my board
            move this to out-of-play
    card "Howl", 2 copies
        after this is played
            make 2 Wolf in my board
            mark count of made
    """
    state = played(at(rules, hand=[["Howl", "Howl"], []], board=[[], ["Bear"]]), "play Howl", "attack Bear Wolf")
    assert state.cards("board", 0) == ["Wolf"]
    assert (played(state, "play Howl").cards("board", 0), state.value("trace")) == (["Wolf"] * 3, 22)


def test_an_announcement_is_heard_by_all():
    state = doing('announce "{me} shows {my hand}, worth {total of my hand\'s rank} {{}}."', hand=[["2C", "3C"], []])
    assert all("Seat 0 shows 2C and 3C, worth 5 {}." in state.view(seat).log for seat in (0, 1))
    assert any(pile.cards == ("2C", "3C") for pile in state.view(1).piles)


def test_a_games_own_draw_hides_the_built_in_one():
    rules = 'track n: shared\nto draw (many)\n    add many to n\nblock table\n    action go "Go"\n        draw 2\n'
    assert played(cardwright.load(on_a_table(rules)).start(), "go").value("n") == 2


def test_an_announcement_of_nothing_says_so():
    state = doing('announce "{me} gives {my hand except 2C} to {nobody}."', hand=[["2C"], []])
    assert "Seat 0 gives nothing to nobody." in state.view(1).log
