"""What each seat knows: Cuttle's rulings on sight, and the ways in which engines leak."""

import json
import random
import re
from collections import Counter

import pytest

import cardwright
from tests.support import on_a_table, pile_seen, played

CUTTLE = cardwright.load("cuttle")
DECK = ["3H", "10H", "QD", "KH", "6C", "6D"]


def cuttle(mine, theirs, *moves, **more):
    return played(CUTTLE.start(1, position={"hand": [mine, theirs], "deck": DECK} | more), *moves)


def seen(state, seat, zone, owner=None):
    return list(pile_seen(state, seat, zone, owner).cards)


def named(text):
    return set(re.findall(r"\b(?:10|[2-9AJQK])[CDHS]\b", text))


def test_tables_pending_cards_and_sizes_are_public_and_hands_and_draws_are_not():
    state = cuttle(["2C", "5S"], ["KS", "9C"], "draw", "royal KS", "one-off 2C KS")
    assert seen(state, 1, "pending") == ["2C"] and state.view(1).answering == (0, "one-off 2C KS")
    assert seen(state, 0, "hand", 0) == ["3H", "5S"]
    assert seen(state, 1, "hand", 0) == [None, None] and seen(state, 1, "deck") == [None] * 5
    assert not named(state.view(1).to_json()) & {"5S", *DECK}


def test_glasses_show_the_hand_and_what_was_learned_is_kept():
    state = cuttle(["8C", "5S"], ["2S", "9C"], "glasses 8C", "draw")
    assert seen(state, 0, "hand", 1) == ["2S", "3H", "9C"]
    assert seen(state, 1, "hand", 0) == [None] and set(seen(state, 0, "deck")) == {None}
    for move in ("draw", "one-off 2S 8C", "resolve", "draw", "draw"):
        state.play(move)
    assert seen(state, 0, "hand", 1) == ["3H", "9C", None]


def test_both_know_the_card_that_a_seven_put_back_and_who_draws_it():
    state = cuttle(["7C"], ["9C"], "one-off 7C", "resolve")
    assert seen(state, 1, "revealed") == ["3H", "10H"]
    state.play("points 10H")
    assert seen(state, 0, "deck")[:2] == seen(state, 1, "deck")[:2] == ["3H", None]
    state.play("draw")
    assert seen(state, 0, "hand", 1) == ["3H", None]


def test_both_keep_track_of_cards_that_nines_put_on_the_deck():
    moves = ("one-off 9C 4S", "resolve", "one-off 9D 5S", "resolve")
    state = cuttle(["9C"], ["9D"], *moves, points=[["5S"], ["4S"]])
    for seat in (0, 1):
        assert seen(state, seat, "deck")[:3] == ["5S", "4S", None]
        assert all(state.resample(seat, seed).cards("deck")[:2] == ["5S", "4S"] for seed in range(10))


def test_a_threes_pick_is_known_even_after_a_four_takes_other_cards():
    state = cuttle(["3C", "5S", "5D", "5H"], ["4C"], "one-off 3C", "resolve", "take KS", "one-off 4C", scrap=["KS"])
    state.play("resolve", chance=["5S", "5D"])
    assert seen(state, 1, "hand", 0) == ["KS", None]
    assert {"5S", "5D"} <= set(seen(state, 1, "scrap"))


def test_with_the_deck_empty_both_hands_are_open():
    assert seen(cuttle(["2C"], ["KS"], deck=[]), 0, "hand", 1) == ["KS"]


def test_an_answer_is_asked_for_whether_or_not_there_is_one():
    views = [cuttle(["AC"], [a], "one-off AC", deck=[b, *DECK]).view(0) for a, b in (("2S", "KS"), ("KS", "2S"))]
    assert views[0] == views[1] and views[0].player == 1


def test_the_deal_does_not_leak_through_the_view_or_the_log():
    state = CUTTLE.start(seed=123456789)
    for seat in (0, 1):
        assert named(state.view(seat).to_json()) == set(state.cards("hand", seat))
        assert "123456789" not in state.view(seat).to_json()
    assert named(state.view(None).to_json()) == set()


@pytest.mark.parametrize("seed", range(5))
def test_a_log_names_only_cards_that_the_seat_can_place(seed):
    state, generator = CUTTLE.start(seed), random.Random(seed)
    while state.player is not None:
        state.play(state.random_move(generator))
        for seat in (0, 1):
            view = state.view(seat)
            assert named(" ".join(view.log)) <= {card for pile in view.piles for card in pile.cards}


def test_undo_takes_back_what_was_seen():
    state = cuttle(["8C", "7C"], ["2S"])
    before = [state.view(seat).to_json() for seat in (0, 1)]
    for moves in (["draw"], ["glasses 8C"], ["one-off 7C", "resolve"]):
        for move in moves:
            state.play(move)
        for _ in moves:
            state.undo()
        assert [state.view(seat).to_json() for seat in (0, 1)] == before


def test_the_resampler_is_blind_to_the_truth():
    first = cuttle(["5S"], ["2S", "9C"], deck=["KS", "KH", "3H"])
    second = cuttle(["5S"], ["KS", "3H"], deck=["9C", "2S", "KH"])
    hands = Counter()
    for seed in range(500):
        other = first.resample(0, seed)
        assert other.slots == second.resample(0, seed).slots
        hands[tuple(other.cards("hand", 1))] += 1
    assert len(hands) == 10 and all(25 < count < 75 for count in hands.values())


def test_a_resampled_state_has_no_way_back_to_the_true_one():
    state = CUTTLE.start(5)
    state.play("draw")
    other = state.resample(0, 1)
    assert named(other.view(1).to_json()) == set(other.cards("hand", 1)) != set(state.cards("hand", 1))
    with pytest.raises(IndexError):
        other.undo()
    with pytest.raises(cardwright.SaveError):
        other.save()


def test_a_resampled_state_does_not_foretell_chance():
    state = cuttle(["4C"], ["2S", "9C", "KS", "KD"], "one-off 4C", royals=[["8C"], []])
    losses = set()
    for seed in range(30):
        other = state.resample(0, seed)
        other.play("resolve")
        losses.add(tuple(other.cards("scrap")))
    assert len(losses) == 6


SECRETS = """
zone stash: each player, face down
track bid: each player, secret from 0 to 3
track told: shared
block bluffing
    action hide "Hide"
        play cards, secretly
        move card to my stash
    action flash "Flash"
        play cards
    action bid "Bid"
        pick amount: a number from 0 to 3, secretly
        set my bid to amount
    action plot "Plot"
        pick wanted: suits, secretly
        as left
            choose 1 from suits to guess
        set told to wanted
    action ask "Ask"
        pick wanted: ranks
        tell everyone which of left's hand are wanted
    action draw "Draw"
        move top of deck to my hand
    action mix "Mix"
        move pile to deck
        shuffle deck
"""
SECRET_GAME = cardwright.load(on_a_table(SECRETS))


def secret(*moves, **position):
    return played(
        SECRET_GAME.start(1, position={"hand": [["2C", "3C"], ["KS", "KH"]], "deck": ["7C", "7H", "9D"]} | position),
        *moves,
    )


def worlds(state, seat):
    return [state.resample(seat, seed) for seed in range(40)]


def test_a_secret_pick_makes_a_known_card_uncertain():
    state = secret("flash 2C", "flash KS", "hide 2C")
    assert state.view(1) == secret("flash 2C", "flash KS", "hide 3C").view(1)
    assert "Seat 0: hide ?" in state.view(1).log and "Seat 0: hide 2C" in state.view(0).log


def test_a_secret_number_is_hidden_and_drawn_anew():
    state = secret("bid 2")
    assert state.view(1) == secret("bid 0").view(1)
    assert {world.value("bid", 0) for world in worlds(state, 1)} == {0, 1, 2, 3}
    assert {world.value("bid", 0) for world in worlds(state, 0)} == {2}


def test_a_secret_that_a_rule_is_still_holding_is_drawn_anew():
    state = secret("plot hearts")
    for seat, expected in ((1, {1, 2, 3, 4}), (0, {3})):
        found = worlds(state, seat)
        for world in found:
            world.play("guess clubs")
        assert {world.value("told") for world in found} == expected


def test_told_facts_stay_true_and_do_not_cover_later_cards():
    state = secret("ask Seven", "draw")
    sevens = {sum(card[0] == "7" for card in world.cards("hand", 1)) for world in worlds(state, 0)}
    assert sevens == {0, 1}
    assert all(world.cards("hand", 1) == ["KH", "KS"] for world in worlds(secret("ask King"), 0))


def test_a_shown_card_does_not_say_whether_it_was_the_one_just_drawn():
    old = secret("ask Seven", "draw", "flash 2C", "flash KS", deck=["9D", "7H", "7C"])
    new = secret(
        "ask Seven", "draw", "flash 2C", "flash KS", hand=[["2C", "3C"], ["9D", "KH"]], deck=["KS", "7H", "7C"]
    )
    assert json.loads(old.view(0).to_json()) == json.loads(new.view(0).to_json())


def test_reshuffled_cards_are_known_to_be_in_the_deck():
    state = secret("mix", deck=[], pile=["4D", "5D", "6D"])
    assert {tuple(sorted(world.cards("deck"))) for world in worlds(state, 0)} == {("4D", "5D", "6D")}
    assert len({tuple(world.cards("deck")) for world in worlds(state, 0)}) == 6


def test_a_value_is_shown_only_to_those_who_could_work_it_out():
    rules = "value strength = total of my hand's rank\nvalue size = count of my hand\n" + SECRETS
    state = cardwright.load(on_a_table(rules)).start(position={"hand": [["2C"], ["KS"]], "deck": ["3C"]})
    values = {(each.name, each.owner): each.value for each in state.view(0).readings if each.form == "value"}
    assert values == {("strength", 0): 2, ("size", 0): 1, ("size", 1): 1}
