"""What each seat of the small games knows, and what a resample may and may not change."""

import random

import pytest

from tests.support import pile_seen, played, shared_game


def after(name, position, *moves, seed=0):
    return played(shared_game(name, players=len(position["hand"])).start(seed=seed, position=position), *moves)


def resamples(state, seat):
    found = [state.resample(seat, seed) for seed in range(60)]
    assert {each.view(seat).to_json() for each in found} == {state.view(seat).to_json()}
    return found


def pile(state, seat, zone, owner=None):
    return pile_seen(state, seat, zone, owner).cards


def who_can_tell(first, second):
    return [seat for seat in range(first.game.players) if first.view(seat).to_json() != second.view(seat).to_json()]


CHEAT = {"hand": [["3C", "3D", "8S", "5H"], ["2C", "2D"], ["4C", "4D"]]}


@pytest.mark.parametrize("answers", [(), ("believe",), ("believe", "believe")])
def test_in_cheat_only_the_liar_can_tell_a_lie_from_the_truth(answers):
    truth = after("cheat", CHEAT, "claim Three 3C 3D", *answers)
    lie = after("cheat", CHEAT, "claim Three 5H 8S", *answers)
    assert who_can_tell(truth, lie) == [0]
    assert "Seat 0: claim Three ? ?" in lie.view(1).log


def test_in_cheat_a_resampled_claim_is_sometimes_true_and_is_judged_by_its_own_cards():
    takers = set()
    for state in resamples(after("cheat", CHEAT, "claim Three 8S"), 1):
        (laid,) = state.cards("table")
        state.play("challenge")
        taker = 1 if laid.startswith("3") else 0
        assert laid in state.cards("hand", taker)
        takers.add(taker)
    assert takers == {0, 1}


def test_in_cheat_the_liar_remembers_the_lie():
    state = after("cheat", CHEAT, "claim Three 8S", "believe", "believe")
    assert all(each.cards("pile") == ["8S"] for each in resamples(state, 0))


def test_in_cheat_a_challenge_shows_only_the_cards_just_laid():
    state = after("cheat", CHEAT, "claim Three 8S", "believe", "believe", "claim Three 2C", "challenge")
    assert sorted(state.cards("hand", 1)) == ["2C", "2D", "8S"]
    assert pile(state, 2, "hand", 1) == ("2C", None, None)


HANABI = {
    "hand": [["Red-1", "Blue-2"], ["Red-2", "Green-1"], ["Green-3", "Blue-1"]],
    "deck": ["Red-3", "Blue-3", "Green-2"],
}


def test_in_hanabi_everyone_but_me_knows_my_hand():
    for seed in range(10):
        state = shared_game("mini-hanabi").start(seed=seed)
        assert pile(state, 0, "hand", 0) == (None, None, None)
        assert pile(state, 1, "hand", 0) == pile(state, 2, "hand", 0) == tuple(state.cards("hand", 0))
    others = resamples(state, 0)
    assert len({tuple(each.cards("hand", 0)) for each in others}) > 10
    assert all(each.cards("hand", 1) == state.cards("hand", 1) for each in others)
    assert all(list(each.legal_moves()) == list(state.legal_moves()) for each in others)


def test_in_hanabi_a_hint_tells_what_a_card_is_and_what_the_other_is_not():
    hands = [each.cards("hand", 1) for each in resamples(after("mini-hanabi", HANABI, "hint 1 Red"), 1)]
    assert {first for first, _ in hands} == {"Red-2", "Red-3"}
    assert {second for _, second in hands} == {"Green-1", "Green-2", "Blue-3"}


def test_in_hanabi_a_hint_follows_its_card_to_a_new_position():
    state = after("mini-hanabi", HANABI, "hint 1 Red", "launch 2")
    assert state.cards("hand", 1) == ["Red-3", "Red-2"]
    hands = [each.cards("hand", 1) for each in resamples(state, 1)]
    assert {second for _, second in hands} == {"Red-2", "Red-3"}
    assert any(not first.startswith("Red") for first, _ in hands)


def test_in_hanabi_a_shared_loss_still_pays_for_the_sky():
    outcome = after("mini-hanabi", HANABI, "launch 1", "launch 1", "launch 1", "launch 2").outcome
    assert (outcome.winners, outcome.losers, outcome.scores) == ((), (0, 1, 2), (2, 2, 2))


FISH = {"hand": [["7C", "2D"], ["7D", "KS", "QS"], ["7H", "9C", "9D"]], "deck": ["3C", "4C", "7S", "2S"]}


def test_in_go_fish_an_onlooker_learns_the_rank_of_what_is_handed_over():
    state = after("go-fish", FISH, "ask 1 Seven")
    assert pile(state, 2, "hand", 0) == (None, None, None)
    for each in resamples(state, 2):
        assert any(card.startswith("7") for card in each.cards("hand", 0))
        assert not any(card.startswith("7") for card in each.cards("hand", 1))


def test_in_go_fish_a_refusal_stays_true_and_the_card_fished_stays_hidden():
    state = after("go-fish", FISH, "ask 1 Two")
    others = resamples(state, 2)
    assert not any(card.startswith("2") for each in others for card in each.cards("hand", 1))
    assert len({frozenset(each.cards("hand", 1)) for each in others}) > 10
    assert who_can_tell(state, after("go-fish", FISH | {"deck": ["4C", "3C", "7S", "2S"]}, "ask 1 Two")) == [0]


def test_in_go_fish_a_lucky_catch_is_shown_to_all():
    state = after("go-fish", FISH | {"deck": ["2S", "3C"]}, "ask 1 Two")
    assert pile(state, 2, "hand", 0) == ("2S", None, None)


DRAFT = {"hand": [["Red-1", "Red-2", "Red-3"], ["Blue-1", "Blue-2", "Blue-3"], ["Green-1", "Green-2", "Green-3"]]}


def test_in_the_draft_a_pick_is_unseen_until_all_have_picked():
    first, second = (after("pick-and-pass", DRAFT, f"keep {card}", "keep Blue-1") for card in ("Red-1", "Red-2"))
    assert who_can_tell(first, second) == [0]
    kept = set()
    for each in resamples(first, 2):
        each.play("keep Green-1")
        kept.update(each.cards("collection", 0))
    assert kept == {*DRAFT["hand"][0], *DRAFT["hand"][1]}
    first.play("keep Green-1")
    assert pile(first, 2, "collection", 0) == ("Red-1",)


def test_in_the_draft_my_own_pick_survives_a_resample():
    for each in resamples(after("pick-and-pass", DRAFT, "keep Red-2"), 0):
        each.play(each.legal_moves()[0])
        each.play(each.legal_moves()[0])
        assert each.cards("collection", 0) == ["Red-2"]


def test_in_the_draft_i_remember_the_hand_that_i_passed_and_no_other():
    state = after("pick-and-pass", DRAFT, "keep Red-1", "keep Blue-1", "keep Green-1")
    assert pile(state, 0, "hand", 1) == ("Red-2", "Red-3")
    assert pile(state, 0, "hand", 2) == (None, None)


THIEF = {"hand": [["2C", "3C"], ["2D", "3D", "4D", "5D"], ["JS", "4H", "5H"]]}


def test_in_gulaam_chor_a_draw_is_blind_and_private():
    assert {each.cards("hand", 2).index("JS") for each in _holding_the_thief(after("gulaam-chor", THIEF))} == {0, 1, 2}
    swapped = {"hand": [*THIEF["hand"][:2], ["4H", "JS", "5H"]]}
    assert who_can_tell(after("gulaam-chor", THIEF, "draw 1"), after("gulaam-chor", swapped, "draw 1")) == [0, 2]


def test_in_gulaam_chor_the_shuffle_hides_where_the_thief_went():
    state = after("gulaam-chor", THIEF, "draw 1")
    assert "JS" in state.cards("hand", 0)
    assert pile(state, 2, "hand", 0) == (None, None, None)


def _holding_the_thief(state):
    return [each for each in resamples(state, 0) if "JS" in each.cards("hand", 2)]


def test_in_crazy_eights_a_reshuffled_deck_has_known_cards_in_an_unknown_order():
    position = {"hand": [["2S"], ["3C", "4C"]], "pile": ["5H", "6H", "7H", "9H"], "suit-to-match": "hearts"}
    state = after("crazy-eights", position)
    assert pile(state, 0, "deck") == (None, None, None)
    decks = {tuple(each.cards("deck")) for each in resamples(state, 0)}
    assert len(decks) == 6
    assert {frozenset(deck) for deck in decks} == {frozenset({"6H", "7H", "9H"})}


@pytest.mark.parametrize("name", ["cheat", "crazy-eights", "go-fish", "pick-and-pass", "satte-pe-satta"])
def test_the_deal_shows_me_no_card_of_another_hand(name):
    state = shared_game(name).start(seed=1)
    seen = state.view(0).to_json().replace('"', " ").replace(",", " ").split()
    assert set(state.cards("hand", 0)) <= set(seen)
    assert not set(state.cards("hand", 1)) & set(seen)


def test_pig_hides_nothing_but_the_next_roll():
    state, generator = shared_game("pig").start(seed=1), random.Random(1)
    for _ in range(10):
        state.play(state.random_move(generator))
    assert state.view(0).log == state.view(1).log
    rolls = set()
    for each in resamples(state, 0):
        each.play("roll")
        rolls.update(each.record[-1].chance)
    assert rolls == {1, 2, 3, 4, 5, 6}
