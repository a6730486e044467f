"""Playing with cards of one's own."""

import random
import re

import pytest

import cardwright
from cardwright.cli.repl.commands import COMMANDS
from cardwright.workbench.table.parse_move import Whole, meaning
from tests.cli.repl.screens import assert_fits, drawn, frame
from tests.interpreter.duel import at
from tests.support import shared_game, source
from tests.workbench.table.menus import menu_of, reachable


def skirmish(**position):
    return shared_game("skirmish").start(1, position={"deck": ["Hailstorm", "Hailstorm"]} | position)


def said(state, *lines):
    """What the last of some lines brings up, on one line."""
    session, file = drawn(state)
    session.show_turn()
    for line in lines:
        file.seek(0)
        file.truncate()
        word, _, rest = line.partition(" ")
        if word == "back":
            session.back()
        elif word in COMMANDS:
            COMMANDS[word].run(session, rest)
        else:
            session.answer(line)
    return " ".join(file.getvalue().split())


def test_cards_show_the_numbers_that_matter_where_they_lie():
    state = skirmish(hand=[["Old-Oak"], []], board=[["Hedge-Knight", "Drum-Major"], ["Wicker-Gate"]])
    state.play("attack Hedge-Knight Wicker-Gate")
    shown = said(state, "cards")
    assert "Hedge Knight (attack 3*, health 3, Creature) [tired]" in shown
    assert "Wicker Gate (attack 0, health 2*, Creature, Guard)" in shown
    assert "Old Oak (cost 6, attack 5, health 7, Creature, Guard)" in shown
    assert "Your other creatures have +1 attack." in shown
    assert "Wicker Gate (attack 0, health 2*" in frame(state) and not re.search("damage|power", frame(state))


def test_a_move_has_its_own_price_and_text():
    position = {"hand": [["Haggler", "Shilling"], []], "market": ["Orchard", "Carter"]}
    state = shared_game("market-town").start(1, position=position)
    state.play("cash")
    state.play("play Haggler")
    shown = frame(state)
    assert re.search(r"buy Carter +3 coins, income 1, Person · Draw a card\.", shown)
    assert "Orchard (cost 3*" in shown and shown.count("Pay a market card's cost") == 1


def test_a_choice_shows_its_labels_and_the_card_that_asks():
    state = shared_game("market-town").start(1, position={"hand": [["Pedlar"], []]})
    state.play("play Pedlar")
    assert "Your move: Pedlar\n Choose one: 2 coins, or 1 renown.\n 1 choose 2 coins\n 2 choose 1 renown" in frame(
        state
    )
    assert meaning(menu_of(state), "2 coins") == meaning(menu_of(state), "choose 2 coins") == Whole("choose 2-coins")


def test_a_shared_ability_that_asks_names_its_card():
    rules = 'every Creature card\n    after this enters my board "Roar"\n        you may "Roar"\n            mark 1\n'
    state = at(rules, hand=[["Bear"], []])
    state.play("play Bear")
    assert "Your move: Bear, Roar" in frame(state)


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("Grave Robber", "Grave-Robber"),
        ("5 Stars", "5Stars"),
        ("Chef's Kiss", "Chefs-Kiss"),
        ("Bon Appetit!", "Bon-Appetit"),
        ("Ajax, the [b]Great", "Ajax-the-b-Great"),
        ("Agent #1", "Agent-1"),
        ("7", "Card-7"),
        ("青眼の 白龍", "青眼の-白龍"),
    ],
)
def test_a_card_is_shown_and_typed_by_its_real_name(name, word):
    state = at(f'card "{name}", 1 copy', hand=[[word, "Pebble"], []])
    assert f"play {name}" in frame(state)
    assert meaning(menu_of(state), f"play {name.lower()}") == Whole(f"play {word}")
    assert said(state, f"rules {name}").startswith(f"{name} 1 copy")


def test_several_picks_are_asked_one_at_a_time_with_a_way_back():
    state = skirmish(board=[["Hedge-Knight", "Scrap-Hound"], ["Slinger"]])
    assert [entry.text for entry in menu_of(state).entries] == ["done", "attack"]
    assert reachable(menu_of(state)) == set(state.legal_moves())
    assert "Which attacker?" in said(state, "2") and said(state, "2", "1", "back") == said(state, "2")
    assert "Which target? `back` goes back. 1 seat 1 2 Slinger attack 2, health 3" in said(
        state, "attack", "hedge knight"
    )
    for typed in ("attack hedge knight seat 1", "attack Hedge Knight → seat 1", "attack Hedge-Knight 1"):
        assert meaning(menu_of(state), typed) == Whole("attack Hedge-Knight 1")


@pytest.mark.parametrize(("players", "asked"), [(2, "play Gossip → seat 1. Which guess?"), (3, "Which rival?")])
def test_a_pick_that_can_be_only_one_thing_is_not_asked(players, asked):
    position = {"hand": [["Gossip"], *[["Cook"]] * (players - 1)], "deck": ["Regent", "Jester", "Duellist"]}
    assert asked in said(cardwright.load("courtiers", players=players).start(1, position=position), "play gossip")


def test_a_move_of_several_cards_has_no_one_cards_text():
    rules = (
        'card "Purge", 2 copies\n    says "Lose two."\n    after this is played\n        choose 2 from my hand to bin\n'
    )
    state = at(rules, hand=[["Purge", "Purge", "Bear", "Pebble"], []])
    state.play("play Purge")
    assert frame(state).count("Lose two.") == 1 and len(re.findall(r"bin \w+, \w+\n", frame(state))) == 3


def test_rules_of_a_card_are_its_own_and_its_keywords():
    shown = said(skirmish(), "rules shield bearer")
    assert shown.startswith("Shield Bearer cost 4, attack 3, health 5, Creature, Guard · 2 copies")
    assert "attacks have to go at a Guard" in shown and "Token" not in shown
    shown = said(skirmish(), "rules wolf")
    assert "A Token that leaves" in shown and "Den Mother" not in shown and "Guard" not in shown
    assert "`cards all`" in said(skirmish(), "rules") and said(skirmish(), "cards all").count(" copies") == 24


def test_copies_are_counted_on_the_table_and_in_the_log(run):
    state = shared_game("market-town").start(1, position={"hand": [["Penny"] * 10, []]})
    assert "Penny ×10" in frame(state) and "Penny x10" in frame(state, plain=True)
    state.play("cash")
    assert "Penny ×10 to your table" in said(state, "log")
    assert re.search(r"Penny x\d.* go from your hand to your table", run("play market-town --seed 1", ["cash"]))


def test_a_zone_or_a_word_that_is_bookkeeping_is_not_on_the_table():
    state = at("bookkeeping graves, tags", graves=[["Pebble"], []], board=[["Bear"], []])
    assert "Bear (attack 2, health 2)" in frame(state) and not re.search("graves|Pebble", frame(state))


@pytest.mark.parametrize(
    ("move", "answer"),
    [
        ("play undertow", '"Undertow": there is nothing to pick for `pick target: opponent\'s board`'),
        ("play slinger", "Slinger costs 3 mana, and you have 1."),
        ("play slinger seat 1", "`only if card's cost is at most mana`"),
        ("play spark foo", '"Spark": "foo" is not a card or a seat'),
        ("play spark me", '"Spark": 0 is not on offer for `pick target: enemies`'),
        ("play old oak", "you do not have Old-Oak"),
        ("fire hedge knight", "Hedge-Knight has no ability called fire"),
        ("fire siege engine 1", "Siege-Engine is not where it has to be"),
    ],
)
def test_why_speaks_of_the_card_that_is_meant(move, answer):
    state = skirmish(hand=[["Undertow", "Slinger", "Spark", "Siege-Engine"], []], board=[["Hedge-Knight"], []])
    shown = said(state, f"why {move}")
    assert answer in shown and "nor any other" not in shown


def test_why_names_a_guard_and_a_title_once():
    state = skirmish(board=[["Hedge-Knight"], ["Wicker-Gate", "Slinger"]])
    for target in ("seat 1", "slinger"):
        assert "attacks have to go at a Guard" in said(state, f"why attack hedge knight {target}")
    assert shared_game("market-town").start(1).why("play Penny").count('"Play"') == 1


@pytest.mark.parametrize("name", ["courtiers", "market-town", "skirmish"])
def test_a_whole_game_fits_with_its_news(name):
    game = cardwright.load(name, players=shared_game(name).player_counts[-1])
    state, chance = game.start(seed=2), random.Random(2)
    session, file = drawn(state)
    while state.player is not None:
        if state.player == session.match.viewer:
            file.seek(0)
            file.truncate()
            session.menu = None
            session.show_turn()
            assert_fits(file.getvalue())
        state.play(state.random_move(chance))


def test_a_long_turn_is_told_in_the_room_that_there_is():
    army = ["Scrap-Hound", "Lamplighter", "Grave-Robber", "Hedge-Knight", "Moor-Runner", "Slinger", "Field-Surgeon"]
    state = skirmish(board=[["Powder-Cart"], [*army, "Den-Mother", "Rat-King"]], life=[40, 20], deck=["Rat"] * 6)
    session, file = drawn(state)
    for move in [
        "done",
        *(f"attack {card} 0" for card in [*army, "Den-Mother"]),
        "attack Rat-King Powder-Cart",
        "done",
    ]:
        state.play(move)
    session.show_turn()
    assert_fits(file.getvalue())
    news = " ".join(file.getvalue().partition("──")[0].split())
    assert news.count("attack") == 9 and "your life 23" in news
    assert "Powder Cart: Den Mother health 3→1" in said(state, "log")


@pytest.mark.parametrize(
    "name", ["The Most Honourable Keeper of the Seals, Number {}", "青眼の白龍と黒魔術師{}", "Ox {}"]
)
@pytest.mark.parametrize("plain", [False, True])
def test_thirty_cards_with_many_numbers_fit(name, plain):
    cards = "".join(
        f'card "{name.format(n)}"\n    cost 1, might {n}, wits 2, grit 3, luck 4\n    says "{"Words go on. " * 9}"\n'
        for n in range(36)
    )
    game = cardwright.load(
        source(f"""language 1\ngame "Crowd"\n    players 2\n{cards}
zone hand: each player, face down, played from
zone board: each player, face up
track gold: each player, starts with 9
use take turns
use hidden hands
block take that
    action play "Play"
        play cards
        subtract card's cost from my gold
        move card to my board
    action duel "Duel"
        pick champion: my board
        pick foe: opponent's board
        add champion's might + champion's wits + champion's luck - foe's grit to my gold
    ending "Rich"
        when gold is above 99
        winner is me
""")
    )
    words = game.cards
    state = game.start(1, position={"board": [words[:15], words[15:30]], "hand": [words[30:], []]})
    assert_fits(frame(state, plain=plain))
    assert said(state, "cards").count("might") == 36
    foes = said(state, "duel", "1")
    assert "29/2/3/4" in foes and "might/wits/grit/luck" in foes
