"""Both engines play the same games, and the same as the stepping machine."""

import textwrap

import pytest

import cardwright
from cardwright.dsl.source import GAMES
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.runtime.errors import FAULTS
from tests.interpreter.backends.agreement import BUSY, check_agreement, engines, small, trace
from tests.interpreter.random_edits import remixed


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.rules")), ids=lambda path: path.stem)
@pytest.mark.long
def test_every_bundled_game_at_fewest_and_most_players(path):
    counts = cardwright.load(path).player_counts
    for players in {counts[0], counts[-1]}:
        check_agreement(cardwright.load(path, players=players))


def test_games_with_random_edits():
    games = [cardwright.Game(checked) for seed in range(5) if (checked := remixed(seed))]
    assert games
    for game in games:
        wasm, python = engines(game)
        assert trace(wasm, game, 0) == trace(python, game, 0)


@pytest.mark.parametrize(
    ("cards", "size"),
    [
        ("    add 12 of Joker", 64),
        ("    add 13 of Joker", 65),
        ("    copies 2", 104),
        ("    keep Ace through Eight\n    copies 32", 1024),
    ],
    ids=["64", "65", "104", "1024"],
)
def test_decks_of_a_word_and_more(cards, size):
    game = small(BUSY, cards)
    assert len(game.cards) == size
    check_agreement(game, moves=40)


def test_a_pick_among_more_numbers_than_a_word_has_bits():
    game = small("play cards\npick bid: a number from -100 to 100\nadd bid to my score\nmove card to pile")
    assert game.machine.program.bits > 64
    check_agreement(game)


def test_deep_nesting():
    heads = ["if my score is at least 0", "repeat 1 + zero times", "for each one{} in card"]
    lines = [f"{'    ' * depth}{heads[depth % 3].format(depth)}" for depth in range(90)]
    check_agreement(small("\n".join(["play cards", *lines, "    " * 90 + "add 1 to my score", "move card to pile"])))


AT_ONCE = "as each player, at once\n    choose 1 from my hand to keep\n"
FAILING = {
    codes.RUNAWAY: "repeat until zero is 1\n    add 0 to zero",
    codes.TOO_DEEP: "take an action",
    codes.NO_MOVE: "only if zero is 1",
    codes.OVERFLOW: "repeat 40 times\n    set my score to my score * 2 - 1",
    codes.DIVISION: "add 1 / zero to my score",
    codes.SEVERAL: "move top of deck to everyone's hand's holder's hand",
    codes.NO_OWNER: "move top of deck to boss's hand",
    codes.WIDE_RANGE: "pick bid: a number from 0 to 300 + zero",
    codes.COMBINATIONS: "pick some: 10 from deck\nonly if total of some's rank is 100",
    codes.NESTED_AT_ONCE: AT_ONCE + textwrap.indent(AT_ONCE, "    "),
    codes.BAD_DIE: "roll 1 die with zero sides",
    codes.ON_ITSELF: "play cards\nmove card to card's under-it",
    codes.ENDLESS_CHAIN: "set zero to 7",
    codes.MANY_WAYS: "add count of lot in deck to my score",
}
BESIDE = {
    codes.ENDLESS_CHAIN: 'block table\n    whenever zero is 7 "Stuck"\n        add 0 to zero',
    codes.MANY_WAYS: "combination lot: 5 or more cards, different ranks",
}


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_the_same_and_leaves_the_engine_usable(fault):
    game = small(FAILING[fault], BESIDE.get(fault, ""))
    wasm, python = engines(game)
    wasm.write("FIRINGS", [7], game.machine.program.constants["RULES"])
    failed = trace(wasm, game, 1)
    assert FAULTS[fault][1] in failed[-1].message
    assert failed == trace(python, game, 1)
    assert wasm.get_state() == python.get_state()
    assert wasm.read("FIRINGS")[-1] == 7
    assert trace(wasm, game, 1) == failed
