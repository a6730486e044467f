"""The table and the menu, as they are drawn."""

import random

import pytest

import cardwright
from cardwright.cli.repl.commands import COMMANDS
from cardwright.dsl.source import bundled_games
from cardwright.workbench.table.question import sentence
from tests.cli.repl.screens import assert_fits, drawn, frame
from tests.interpreter.wide_moves import numbers, wide
from tests.support import edited, on_a_table, shared_game, source
from tests.workbench.table.menus import CROWDED, menu_of, reachable


@pytest.mark.parametrize("name", bundled_games())
def test_every_game_fits_hides_its_secrets_and_offers_its_legal_moves(name):
    game = cardwright.load(name, players=shared_game(name).player_counts[-1])
    state, chance, past = game.start(seed=1), random.Random(1), []
    while state.player is not None and len(past) < 60:
        past.append(state.clone())
        state.play(state.random_move(chance))
    for state in {past[0], past[len(past) // 2], past[-1], max(past, key=lambda each: len(each.legal_moves()))}:
        plain = frame(state, plain=True)
        assert_fits(frame(state))
        assert_fits(plain)
        assert plain.isascii()
        if not state.view(state.player).answering:
            assert frame(state.resample(state.player, seed=2), plain=True) == plain
        if len(legal := state.legal_moves()) < 200:
            assert {game.referee.find(state.slots, text) for text in reachable(menu_of(state))} == set(legal)


def test_a_crowded_table_fits():
    state = shared_game("cuttle").start(position=CROWDED)
    assert len(state.legal_moves()) > 70
    assert reachable(menu_of(state)) == set(state.legal_moves())
    assert_fits(frame(state, plain=True))
    assert_fits(frame(state))
    assert "3♥[J♠]" in frame(state) and "12 of 21" in frame(state)


def test_suits_are_in_colour_and_the_move_being_answered_is_shown():
    state = shared_game("cuttle").start(position={"hand": [["4H"], ["2S", "KD"]], "deck": ["3H"]})
    state.play("one-off 4H")
    assert "Your answer to seat 0's one-off 4♥\n Four: your opponent loses two cards" in frame(state)
    coloured = frame(state, colours="standard")
    assert "\x1b[1;91mK♦" in coloured and "\x1b[1;36m2♠" in coloured


def test_a_designers_text_stays_text():
    text = edited("cuttle", ('"Draw a card."', '"[red]Draw[/] :smile: {first-hand}"'), ('game "Cuttle"', 'game "[/b]"'))
    shown = frame(cardwright.load(source(text)).start(seed=1))
    assert "[red]Draw[/] :smile: 5" in shown and "── [/b]" in shown


def test_told_facts_show_on_ones_own_unseen_cards():
    state = shared_game("mini-hanabi").start(seed=1)
    hint = next(move for move in state.legal_moves() if move.verb == "hint" and not move.words[1].isdigit())
    state.play(hint)
    assert f":({hint.words[1]}" in frame(state)
    session, file = drawn(state)
    COMMANDS["seen"].run(session, "")
    assert f":({hint.words[1]}" in file.getvalue()


def test_a_pile_whose_places_nothing_names_is_counted():
    rules = """
        zone draws: each player, face down, ordered
        setup "Deal"
            shuffle deck
            as each player
                move top 5 of deck to my draws
        block race
            action pass "Pass"
            ending "End"
                when turn-number is above 2
                winner is everyone
        """
    shown = frame(cardwright.load(on_a_table(rules)).start(seed=1), plain=True)
    assert shown.count("draws: 5 cards") == 2 and "?" not in shown
    rules = rules.replace(
        '"Pass"', '"Pass"\n                pick c: a position in my draws\n                move c to pile'
    )
    assert "draws: 1:? 2:? 3:? 4:? 5:?" in frame(cardwright.load(on_a_table(rules)).start(seed=1), plain=True)


def test_a_long_run_of_numbers_leaves_room_for_the_table():
    shown = frame(wide(numbers(3, 255)))
    assert_fits(shown)
    assert "lay 1 …" in shown and "and so on" in shown and "lay 255 …" in shown and "lay 100" not in shown


@pytest.mark.parametrize("plain", [True, False])
def test_neighbours_in_a_menu_share_their_sentence(plain):
    state = shared_game("liars-dice").start(seed=3)
    state.play("claim Five-alike 4")
    shown = frame(state, plain=plain)
    said = sentence(state.game.rules, next(e.option for e in menu_of(state).entries if e.words[0] == "reroll"))
    assert shown.count("reroll") > 2 and shown.count(said[:20]) == 1
