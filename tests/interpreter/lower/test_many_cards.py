"""What makes a large deck cheap changes no game."""

import random
from collections import Counter

import pytest

import cardwright
from bench.many_cards import plain, with_abilities
from cardwright.interpreter.lower import conditions, sifters
from cardwright.playtest.batch import run_batch
from tests.interpreter.backends.agreement import check_agreement


@pytest.fixture
def load(tmp_path):
    def loaded(text):
        (path := tmp_path / "duel.rules").write_text(text, encoding="utf-8")
        return cardwright.load(path)

    return loaded


def offers(game, seed):
    state, generator, found = game.start(seed), random.Random(seed), []
    while state.player is not None:
        found.append(list(state.legal_moves()))
        state.play(generator.choice(found[-1]))
    return found


@pytest.mark.parametrize("name", ["cuttle", "hearts", "skirmish"])
def test_long_masks_play_as_short_ones_do(name):
    short, long = cardwright.load(name), cardwright.load(name)
    long.machine.program.bits = 300
    assert run_batch(long, "bot:10", 2, 1) == run_batch(short, "bot:10", 2, 1)


def test_the_back_ends_agree_on_hundreds_of_cards(load):
    check_agreement(load(with_abilities(300)), 40)
    game = load(plain(300, own_decks=True).replace("add 1 of Unit1 ", "add 3 of Unit1 "))
    assert run_batch(game, "bot:3", 1, 1, detail=False) == run_batch(game, "bot:3", 1, 1, detail=False, prefer="python")


BY_CONDITION = "".join(
    f'    action tap{card} "Tap {card}"\n        only if {test}\n        add 1 to my life\n'
    for card in range(40)
    for test in [f"Unit{card} is in my board" if card % 2 else f"any Unit{card} in opponent's board"]
)


@pytest.mark.parametrize(
    "text",
    [with_abilities(200), plain(60, own_actions=True), plain(40) + BY_CONDITION],
    ids=["abilities", "actions", "conditions"],
)
@pytest.mark.long
def test_options_that_are_passed_over_have_no_move(text, load, monkeypatch):
    quick = load(text)
    monkeypatch.setattr(sifters, "_MANY", 10_000)
    monkeypatch.setattr(conditions, "FEW", 10_000)
    thorough = load(text)
    assert [game.machine.program.constants["SIFTS"] for game in (quick, thorough)] == [1, 0]
    for seed in range(8):
        assert offers(quick, seed) == offers(thorough, seed)
    assert run_batch(quick, "random", 50, 1, detail=False) == run_batch(thorough, "random", 50, 1, detail=False)


def test_a_players_own_deck_is_dealt_evenly_among_its_own_places(load):
    state = load(plain(80, own_decks=True)).start(1)
    theirs, held = sorted(state.cards("deck", 1) + state.cards("hand", 1)), Counter()
    for seed in range(400):
        other = state.resample(0, seed)
        assert sorted(other.cards("deck", 1) + other.cards("hand", 1)) == theirs
        assert other.cards("hand", 0) == state.cards("hand", 0)
        assert sorted(other.cards("deck", 0)) == sorted(state.cards("deck", 0))
        held.update(other.cards("hand", 1))
    assert len(held) == 40 and min(held.values()) > 20 and max(held.values()) < 65
