"""Warnings about a design, and the check of each block against the rules."""

import pytest

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.lint.claims import claims, conflicts
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import Source, bundled_games
from tests.support import edited, on_a_table

SOUND = """
setup "Deal"
    shuffle deck
    as each player
        move top 5 of deck to my hand
block race
    ending "Out"
        when no cards in my hand
        winner is me
    action lay "Lay"
        play cards
        move card to pile
"""


def warnings(rules, players="2"):
    return [(each.code, each.span.source_line.strip()) for each in load_rules(on_a_table(rules, players)).warnings]


def in_block(*lines):
    return SOUND + "".join(f"{'        ' if at else '    '}{line}\n" for at, line in enumerate(lines))


def test_a_sound_game_has_no_warnings():
    assert warnings(SOUND) == []


@pytest.mark.parametrize(
    ("code", "marked", "lines"),
    [
        ("never-fires", 1, ['action x "X"', "only if 1 is above 2"]),
        ("never-fires", 1, ['action x "X"', "only if count of my hand is above 52"]),
        ("never-fires", 2, ['action x "X"', "only if any cards in deck", "only if no cards in deck"]),
        ("never-fires", 2, ['action x "X"', "only if count of deck is above 9", "only if count of deck is at most 9"]),
        ("never-fires", 2, ['action x "X"', "play King", "only if card's rank is below 5"]),
        ("never-fires", 1, ['action x "X"', "play King in Queen"]),
        ("never-fires", 1, ['after turn "X"', "when count of King in my hand is 5", "shuffle deck"]),
        ("never-fires", 1, ['ending "X"', "when total of pile's rank is below 0"]),
        ("never-fires", 1, ['rule "X"', "when false", "forbid lay"]),
        ("never-fires", 1, ['rule "X"', "forbid lay"]),
        ("leak", 1, ['action x "X"', "pick target: opponent's hand"]),
        ("leak", 1, ['action x "X"', "only if any King in opponent's hand"]),
        ("leak", 1, ['action x "X"', "choose 1 from deck to take"]),
        ("leak", 3, ['reaction x "X"', "answers lay", "ask opponent, who may say fine", "when any Two in my hand"]),
        ("leak", 2, ['after turn "X"', "when any Two in my hand", "choose 1 from my hand to keep"]),
        ("ambiguous-player", 1, ['action x "X"', "move random of opponent's hand to pile"]),
        ("ambiguous-player", 1, ['action x "X"', "only if count of opponent's hand is 1"]),
        ("ambiguous-player", 1, ['action x "X"', "move pile to opponent's hand"]),
    ],
)
def test_a_doubtful_rule(code, marked, lines):
    assert warnings(in_block(*lines), "3") == [(code, lines[marked])]


@pytest.mark.parametrize(
    "lines",
    [
        ['action x "X"', "only if count of others' hand is above 2", "move random of left's hand to my hand"],
        ['action x "X"', "reveal left's hand to me", "choose 1 from left's hand to take"],
        ['action x "X"', "as opponent", "    choose 1 from my hand to drop"],
        ['action x "X"', "only if count of deck is above 8", "only if count of deck is at most 9"],
        ['reaction x "X"', "answers lay", "ask opponent, who may say fine", "play Two"],
    ],
)
def test_a_harmless_rule(lines):
    assert warnings(in_block(*lines), "3") == []


def test_a_public_track_of_hidden_cards_leaks_unless_they_were_shown():
    track, store = "track power: each player\n", "set my power to total of my hand's rank"
    assert warnings(track + in_block('after turn "X"', store)) == [("leak", store)]
    assert warnings(track + in_block('after turn "X"', "reveal my hand to everyone", store)) == []
    assert warnings(track.replace("player", "player, secret from 0 to 60") + in_block('after turn "X"', store)) == []


def test_a_rule_that_a_setting_switches_off_is_meant():
    assert warnings("setting extra = 0\n" + in_block('action x "X"', "only if extra is above 0")) == []


@pytest.mark.parametrize(
    "line", ["zone spare: shared", "setting spare = 3", "track spare: shared", "kind spare = King"]
)
def test_something_unused(line):
    assert warnings(f"{line}\n{SOUND}") == [("unused", line)]


def test_cards_with_no_play_are_named():
    (warning,) = load_rules(on_a_table(SOUND.replace("play cards", "play cards except King except 2C"))).warnings
    assert (warning.code, warning.problem) == ("no-play", "no rule plays any King or 2C")


def test_no_way_to_end():
    assert warnings(SOUND.replace('ending "Out"', 'after turn "Out"')) == []
    endless = SOUND.replace('ending "Out"', 'after turn "Out"').replace("winner is me", "move pile to my hand")
    assert [code for code, _ in warnings(endless)] == ["no-ending"]


def test_a_deal_larger_than_the_deck():
    assert warnings(SOUND, "10") == []
    assert warnings(SOUND, "11") == [("short-deck", "move top 5 of deck to my hand")]
    assert [each.code for each in load_rules("cuttle", Variant(settings={"first-hand": "47"})).warnings] == [
        "short-deck"
    ]


@pytest.mark.parametrize("number", ["8", "eight"])
def test_a_sentence_that_spells_out_a_setting(number):
    (warning,) = load_rules(Source("c", edited("cuttle", ("{hand-limit}", number)))).warnings
    assert (warning.code, warning.span.text, warning.fix) == ("spelled-out", number, "write {hand-limit}")


def verdicts(game):
    return {claim.block.id: claim.verdict for claim in claims(load_rules(game))}


def test_five_of_cuttles_six_blocks_are_confirmed_each_by_a_rule_and_a_line():
    found = claims(load_rules("cuttle"))
    confirmed = {c.block.id: (c.evidence.rule.title.text, c.mechanisms[:1]) for c in found if c.verdict == "confirmed"}
    assert confirmed == {
        "hand-management": ("Points", ("Hand Management",)),
        "race-to-finish": ("Goal", ("Race",)),
        "direct-confrontation": ("Scuttle", ("Take That",)),
        "hidden-hands": ("Own hand", ()),
        "take-turns": ("One action", ()),
    }
    assert [c.verdict for c in found if c.block.id not in confirmed] == ["not checkable"]


@pytest.mark.parametrize(
    ("old", "new", "block"),
    [
        ("show my hand to me", "show my hand to everyone", "hidden-hands"),
        ("each player, face down, played from", "each player, face up, played from", "hidden-hands"),
        ("block hidden hands", "block full information", "full-information"),
        ("block take that", "block solo in parallel", "solo-in-parallel"),
        ("block take that", "block team vs team", "team-vs-team"),
        ("block take turns", "block everyone at once", "everyone-at-once"),
    ],
)
def test_a_false_claim_is_contradicted(old, new, block):
    assert verdicts(Source("c", edited("cuttle", (old, new))))[block] == "contradicted"


def test_confrontation_needs_a_rule_that_touches_another_player():
    assert verdicts(on_a_table(SOUND + "block take that\n"))["direct-confrontation"] == "contradicted"


@pytest.mark.parametrize("game", bundled_games())
def test_no_bundled_game_makes_a_false_claim(game):
    found = verdicts(game)
    # boardgameBuilder's own canvas for this game disagrees with its written rules, as the game card says.
    inherited = ["everyone-at-once"] if game == "paper-auction" else []
    assert [block for block in found if found[block] == "contradicted"] == inherited
    assert "confirmed" in found.values()


def test_an_unusual_pair():
    (warning,) = conflicts(load_rules(on_a_table(SOUND + "block full information\n")))
    assert '"full information" with "hidden hands"' in warning.message


def test_cuttle_for_three_players_warns_of_opponent():
    text = edited("cuttle", ("players 2", "players 2 to 3"))
    assert {each.code for each in load_rules(Source("c", text), Variant(3)).warnings} == {"ambiguous-player"}


def test_a_hand_that_nobody_sees_is_reported_once():
    (warning,) = load_rules("cuttle", Variant(without=("Own hand",))).warnings
    assert "no rule lets them see it" in warning.message


DICE = """language 1
game "Dice"
    players 2
zone cup: each player, face up, starts with 3 dice
track score: each player
use take turns
block table
    action throw "Throw"
        roll my cup
        add rolled to my score
"""
ROLLS = DICE.replace("zone cup: each player, face up, starts with 3 dice", "").replace("my cup", "2 dice with 6 sides")
STOPS = "use most points\n    value finished = turn-number is above 9\n"


@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        (DICE + "use race to finish\n", "use race to finish", "no rule draws from it"),
        (DICE + "use fewest points\n", "use fewest points", "no rule draws from it"),
        (ROLLS + "use most points\n", "use most points", "no rule draws from it"),
        (DICE + STOPS + "use push your luck\n", "use push your luck", "written for cards"),
        (DICE + STOPS, None, ""),
        (DICE + STOPS + "use push your luck\ncards standard deck\n", None, ""),
        (ROLLS + "use most points\nuse push your luck\n", None, ""),
    ],
    ids=range(7),
)
def test_a_deck_that_nobody_asked_for_is_told_of(text, marked, words):
    found = [each for each in load_rules(Source("dice.rules", text)).warnings if each.code == "default-deck"]
    assert [(each.span.source_line, words in each.problem) for each in found] == [(marked, True)] * bool(marked)


def test_a_deck_under_another_name_is_told_how_to_serve_a_block():
    text = ROLLS + "cards standard deck\nzone stock: shared, ordered, starts with cards\nuse most points\n"
    with pytest.raises(RulesError) as refused:
        load_rules(Source("dice.rules", text))
    (found,) = refused.value.diagnostics
    assert found.span.source_line == "use most points" and "`value deck = stock`" in found.fix
    assert "deck" not in load_rules(Source("dice.rules", text + "value deck = stock\n")).zones
