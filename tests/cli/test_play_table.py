"""The table, the menu and the reading of input."""

import random

import pytest

import cardwright
from cardwright.cli.repl import lookups
from cardwright.cli.repl.faces import Names
from cardwright.dsl.source import bundled_games
from cardwright.workbench.table.menu import Menu
from cardwright.workbench.table.parse_move import Ambiguous, Begun, CardAlone, Whole, meaning
from tests.cli.playing import drawn, frame
from tests.support import edited, source

CROWDED = {
    "hand": [["2S", "9C", "9S", "10H", "10S", "JD", "8S", "7S"], ["KC", "KD", "KH", "QC", "QD", "QH", "JH", "3S"]],
    "points": [["3H", "4H", "5H"], ["AC", "AD", "AH", "AS", "2C", "2D", "3C"]],
    "royals": [["8C", "QS"], ["KS", "8D"]],
    "jacks": {"3H": ["JS"], "3C": ["JC"]},
    "scrap": ["2H", "3D", "4D", "4S", "5C", "5D", "5S", "6C", "6D", "6H", "6S", "7C", "7D", "7H", "8H", "9D", "9H"],
    "deck": ["10C", "10D"],
}


def menu_of(state):
    return Menu(state, Names(state.game.rules))


def reachable(menu):
    """Every move that numbers alone lead to."""
    found = set()
    for entry in menu.entries:
        found |= {entry.text} if entry.whole else reachable(menu.at(entry.words))
    return found


def assert_fits(text):
    assert len(text.splitlines()) < 24 and max(map(len, text.splitlines())) <= 80, text


@pytest.mark.parametrize("name", bundled_games())
def test_every_game_fits_hides_its_secrets_and_offers_its_legal_moves(name):
    game = cardwright.load(name, players=cardwright.load(name).player_counts[-1])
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
    state = cardwright.load("cuttle").start(position=CROWDED)
    assert len(state.legal_moves()) > 70
    assert reachable(menu_of(state)) == set(state.legal_moves())
    assert_fits(frame(state, plain=True))
    assert_fits(frame(state))
    assert "3♥[J♠]" in frame(state) and "12 of 21" in frame(state)


def test_suits_are_in_colour_and_the_move_being_answered_is_shown():
    state = cardwright.load("cuttle").start(position={"hand": [["4H"], ["2S", "KD"]], "deck": ["3H"]})
    state.play("one-off 4H")
    assert "Your answer to seat 0's one-off 4♥\n Four: your opponent loses two cards" in frame(state)
    coloured = frame(state, colours="standard")
    assert "\x1b[1;91mK♦" in coloured and "\x1b[1;36m2♠" in coloured


def test_a_designers_text_stays_text():
    text = edited("cuttle", ('"Draw a card."', '"[red]Draw[/] :smile: {first-hand}"'), ('game "Cuttle"', 'game "[/b]"'))
    shown = frame(cardwright.load(source(text)).start(seed=1))
    assert "[red]Draw[/] :smile: 5" in shown and "── [/b]" in shown


def test_told_facts_show_on_ones_own_unseen_cards():
    state = cardwright.load("mini-hanabi").start(seed=1)
    hint = next(move for move in state.legal_moves() if move.verb == "hint" and not move.words[1].isdigit())
    state.play(hint)
    assert f":({hint.words[1]}" in frame(state)
    session, _ = drawn(state)
    assert any(f":({hint.words[1]}" in line.plain for line in lookups.seen(session.table()))


@pytest.fixture(scope="module")
def cuttle():
    position = {"hand": [["7H", "7C", "10S", "KS"], ["2D"]], "points": [[], ["3C", "9C"]], "deck": ["3H", "4H"]}
    return menu_of(cardwright.load("cuttle").start(position=position))


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *((f"points {card}", "points 7H") for card in ("7h", "7♥", "seven of hearts", "7 of Hearts", "hearts")),
        ("d", "draw"),
        ("p 7h", "points 7H"),
        ("7h points", "points 7H"),
        ("points ten", "points 10S"),
        ("royal", "royal KS"),
        ("sc 7c", "scuttle 7C 3C"),
        ("ten of spades, nine of clubs", "scuttle 10S 9C"),
        ("1.", "draw"),
    ],
)
def test_forgiving_input(cuttle, typed, move):
    meant = meaning(cuttle, typed)
    assert isinstance(meant, Whole) and cuttle.state.game.referee.find(cuttle.state.slots, meant.move) == move


def test_what_is_not_one_move_plays_nothing(cuttle):
    assert meaning(cuttle, "king of spades") == CardAlone("KS")
    for typed, moves in {
        "points 7": ["points 7C", "points 7H"],
        "sc 10s": ["scuttle 10S 3C", "scuttle 10S 9C"],
    }.items():
        meant = meaning(cuttle, typed)
        assert isinstance(meant, Ambiguous) and [entry.text for entry in meant.entries] == moves
    assert "only if card is above target" in meaning(cuttle, "sc seven of hearts 9c")
    assert meaning(cuttle, "points 1").invalid and not meaning(cuttle, "pass").invalid


def test_a_huge_choice_is_asked_one_pick_at_a_time():
    menu = menu_of(cardwright.load("cheat").start(seed=1))
    assert len(menu.state.legal_moves()) > 1_000 and len(menu.entries) <= 13
    hand = menu.state.cards("hand", 0)
    menu = menu.at(meaning(menu, "1").start)
    assert sorted(entry.words[-1] for entry in menu.entries) == sorted(hand)
    assert meaning(menu, "1 2") == Whole(" ".join([*menu.start, *(entry.words[-1] for entry in menu.entries[:2])]))
    assert meaning(menu, hand[0].lower()) == Begun((*menu.start, hand[0]))
    menu = menu.at((*menu.start, hand[0]))
    assert meaning(menu, "1") == Whole(" ".join(menu.start))
    assert "named too often" in meaning(menu, hand[0])


def test_picks_lead_only_to_sets_that_a_condition_allows():
    rules = source("""
        language 1
        game "Sums"
            players 1
        cards standard deck
        zone hand: shared, face up, starts with clubs plus hearts
        zone pile: shared, face up, starts with diamonds plus spades
        use take turns
        block race
            action lay "Lay"
                pick some: 2 to 3 from hand
                only if total of some's rank is 7
                move some to pile
            ending "End"
                when no Ace in hand
                winner is me
        """)
    state = cardwright.load(rules).start(seed=1)
    menu = menu_of(state)
    assert not any(entry.whole for entry in menu.entries) and len(menu.entries) == 12
    assert {state.game.referee.find(state.slots, text) for text in reachable(menu)} == set(state.legal_moves())


def test_where_a_move_is_a_number_the_menu_agrees_with_it():
    menu = menu_of(cardwright.load("oh-hell").start(seed=1))
    assert [meaning(menu, number).move.split()[1] for number in "012"] == ["0", "1", "2"]


def test_a_card_alone_is_played_when_the_only_question_is_which_card():
    state = cardwright.load("hearts", settings={"pass-cards": 0}).start(seed=1)
    assert meaning(menu_of(state), "two of clubs") == Whole("play 2C")
    other = next(card for card in state.cards("hand", state.player) if card != "2C")
    assert meaning(menu_of(state), other).rule == "Opening lead"
