"""Warnings about cards of a designer's own, and that the older warnings stay true beside abilities."""

import textwrap

import pytest

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.lint.claims import claims
from cardwright.dsl.load import Variant, diagnose, load_rules
from cardwright.dsl.source import Source, read

GAME = """language 1
game "Duel"
    players 2
card "Bear", 9 copies
    cost 1, attack 2, tags Creature
card "Wolf", 9 copies
    cost 2, attack 3, tags Creature
card "Spark", 4 copies
    cost 1, power 2, tags Spell
    says "Deal {power} damage."
    after this is played
        subtract its power from opponent's life
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
zone board, graves: each player, face up
track life: each player, starts with 10
track mana, crystals: each player
use take turns
use hidden hands
setup "Deal"
    shuffle deck
block table
    before turn "Draw"
        if crystals is below 8
            add 1 to my crystals
        set my mana to crystals
        draw 1
    action play "Play"
        play Creature plus Spell
        only if card's cost is at most mana
        subtract card's cost from my mana
        if card is Creature
            move card to my board
        otherwise
            move card to my graves
    action attack "Attack"
        pick attacker: my board
        subtract attacker's attack from opponent's life
    ending "Fallen"
        when life is at most 0
        loser is me
"""
TOKENS = {"starts with cards": "starts with cards except Imp"}


def rules(more, changes=None):
    text = GAME + textwrap.dedent(more).lstrip("\n")
    for old, new in (changes or {}).items():
        assert old in text
        text = text.replace(old, new)
    return text


def warnings(more, changes=None, **variant):
    found = load_rules(Source("duel.rules", rules(more, changes)), Variant(**variant)).warnings
    return [(each.code, each.span.source_line.strip()) for each in found]


def imp(*lines, tags="Creature"):
    return f'card "Imp"\n    cost 1, tags {tags}\n' + "".join(f"    {line}\n" for line in lines)


def played(*lines):
    return imp("after this is played", *(f"    {line}" for line in lines))


SOUND = {
    "nothing more": ("", None),
    "flavour": (imp('says "(It grins.)"'), None),
    "a text carried out by name": (
        imp('says "Heals you."')
        + 'block table\n    after play "Imp"\n        when card is Imp\n        add 1 to my life\n',
        None,
    ),
    "a text carried out by a tag": (
        imp('says "Nobody else may attack."', tags="Creature, Guard")
        + "every Guard card\n    while this is in my board\n        when actor is not me\n        forbid attack\n",
        None,
    ),
    "a text about a number that is read": (imp('says "Hits for {attack}."', "attack 1"), None),
    "a token": (
        'card "Imp", 3 copies\n    attack 1\n'
        'card "Wolf"\n    after this enters my board\n        make 2 Imp in my board\n',
        TOKENS,
    ),
    "a card that only lies there": (
        'card "Imp", 2 copies\nzone throne: each player, face up, starts with 1 Imp\n'
        'block table\n    after turn "Throne"\n        add count of my throne to my life\n',
        None,
    ),
    "a card that only scores": (
        'card "Imp"\n    points 3\nvalue payoff = total of my hand\'s points\n',
        None,
    ),
    "a cost that extra mana can reach": (played("add 2 to my mana") + 'card "Wolf"\n    cost 9\n', None),
    "a cost that an aura lowers": (
        imp("while this is in my board", "    change cost of my hand by -2") + 'card "Wolf"\n    cost 9\n',
        None,
    ),
    "the highest cost that can be paid": ('card "Wolf"\n    cost 8\n', None),
    "a card or a player": (
        played("pick target: opponent's board plus opponent", "subtract 1 from target's life"),
        None,
    ),
    "everyday effects": (
        played(
            *("swap my hand with opponent's hand", "pass hand to the left", "choose 1 from my hand to bury"),
            *("swap chosen with top of deck", 'announce "{me} buries {chosen}."', "end the turn"),
            *('you may "Draw"', "    only if any cards in deck", "    draw 1"),
        ),
        {"starts with cards": "starts with cards, refills from pit\nzone pit: shared, face up"},
    ),
    "an ability from the hand": (
        imp("before my turn while this is in my hand", '    you may "Heal"', "        add 1 to my life"),
        None,
    ),
    "an announcement shows its cards": (
        played('announce "{opponent\'s hand}"', "add total of opponent's hand's cost to my life"),
        None,
    ),
    "a pick from what the card shows": (
        imp(
            *("while this is in my board", "    show opponent's hand to me", "action steal while this is in my board"),
            *("    pick loot: opponent's hand", "    move loot to my hand"),
        ),
        None,
    ),
    "a check that mends its condition": (
        'block table\n    whenever life is above 20 "Cap"\n        set my life to 20\n',
        None,
    ),
    "a check that moves its card": (imp("whenever true while this is in my board", "    move this to my graves"), None),
    "a title near its verb": (
        'card "Dog"\n    tags Creature\n    action dig while this is in my board\n        draw 1\n',
        None,
    ),
    "a rare tag that a rule names": (imp(tags="Creature, Spill") + "# Spill is meant\n", None),
}


@pytest.mark.parametrize("case", SOUND)
def test_no_false_alarm(case):
    assert warnings(*SOUND[case]) == []


@pytest.mark.parametrize(
    ("code", "marked", "more", "changes"),
    [
        ("idle-text", 'says "Draw a card."', imp('says "Draw a card."'), None),
        ("idle-text", 'says "Deal {power}."', imp('says "Deal {power}."', "power 3"), None),
        ("idle-text", 'says "Draw 1 card."', imp('says "Draw 1 card."'), None),
        ("idle-text", 'says "Bears have +1 attack."', imp('says "Bears have +1 attack."', "attack 1"), None),
        ("no-play", 'card "Imp"', imp(tags="Relic"), None),
        ("no-play", 'card "Imp"', imp("after this is played", "    draw 1", tags="Relic"), None),
        ("no-play", 'card "Imp"', played("draw 1"), TOKENS),
        ("no-play", 'card "Imp"', imp(), TOKENS),
        ("no-play", 'card "Wolf", 9 copies', 'card "Wolf"\n    cost 9\n', None),
        ("no-play", "only if mana is above 8", played("only if mana is above 8", "draw 1"), None),
        ("no-play", "only if its cost is 2", played("only if its cost is 2", "draw 1"), None),
        ("no-play", "pick foe: Spell in opponent's board", played("pick foe: Spell in opponent's board"), None),
        ("no-token", "make a Bear in my board", played("make a Bear in my board"), None),
        (
            "never-fires",
            "after this enters my board",
            imp("after this enters my board", "    draw 1", tags="Spell"),
            None,
        ),
        ("never-fires", "after this is played as attack", imp("after this is played as attack", "    draw 1"), None),
        ("never-fires", "when false", imp("after this enters my board", "    when false", "    draw 1"), None),
        ("never-fires", 'whenever 1 is 2 "X"', 'block table\n    whenever 1 is 2 "X"\n        draw 1\n', None),
        ("endless-check", 'whenever true "X"', 'block table\n    whenever true "X"\n        draw 1\n', None),
        ("endless-check", 'whenever life is 3 "X"', 'block table\n    whenever life is 3 "X"\n        draw 1\n', None),
        ("lookalike", "cots 2, tags Creature", 'card "Imp"\n    cots 2, tags Creature\n', None),
        ("lookalike", "cost 1, tags Spell, Craeture", imp(tags="Spell, Craeture"), None),
        ("spelled-out", 'says "Deal 2 damage."', "", {"{power}": "2"}),
        ("misplaced", "draw 1", imp("draw 1"), None),
        ("misplaced", "shuffle deck", imp("shuffle deck"), None),
        (
            "hidden-attribute",
            "track heal: each card",
            imp("heal 3", "after this is played", "    add its heal to my life") + "track heal: each card\n",
            None,
        ),
        ("leak", 'you may "Show"', played('you may "Show"', "    only if any Bear in my hand", "    draw 1"), None),
        (
            "leak",
            "choose 1 from opponent's hand plus opponent to hit",
            played("choose 1 from opponent's hand plus opponent to hit"),
            None,
        ),
        (
            "short-deck",
            "draw 4 from my pile",
            "zone pile: each player, ordered, starts with 3 Bear\n"
            'setup "Hands"\n    as each player\n        draw 4 from my pile\n',
            None,
        ),
    ],
)
def test_one_warning_at_its_line(code, marked, more, changes):
    assert warnings(more, changes) == [(code, marked)]


def test_a_played_ability_in_a_game_where_nothing_is_played():
    changes = {"play Creature plus Spell": "pick card: my hand"}
    assert warnings("", changes) == [("never-fires", "after this is played")]


def test_a_card_that_is_taken_out_draws_no_warning():
    assert warnings(imp("action dig while this is in my board", "    draw 1"), without=("card Imp",)) == []


def listed_warnings(folder, rows, more=""):
    (folder / "cards.csv").write_text("Name,Cost,Tags,Text\n" + "".join(f"{row}\n" for row in rows), encoding="utf-8")
    (folder / "duel.rules").write_text(rules('cards from "cards.csv"\n' + more), encoding="utf-8")
    return load_rules(read(folder / "duel.rules")).warnings


def test_a_long_list_gives_one_warning(tmp_path):
    rows = [f"Beast {at},1,Creature,Does thing {chr(97 + at % 26) * 3}." for at in range(200)]
    (found,) = listed_warnings(tmp_path, rows)
    assert (found.code, found.line) == ("idle-text", 2) and found.file.endswith("cards.csv")
    assert "193 more" in found.problem


def test_a_section_that_matches_no_row(tmp_path):
    more = 'card "Imp"\n    tags Spell\n    after this is played\n        draw 1\n'
    found = listed_warnings(tmp_path, ["Goblin,1,Creature,"], more)
    assert [(each.code, each.span.text) for each in found] == [("unknown-card", '"Imp"')]


def test_a_misspelled_tag_in_a_list(tmp_path):
    (found,) = listed_warnings(tmp_path, ["Goblin,1,Creature,", 'Orc,1,"Spell, Creture",'])
    assert (found.code, found.line, found.fix) == ("lookalike", 3, 'did you mean "Creature"?')


@pytest.mark.parametrize(
    ("block", "more"),
    [
        ("passing cards", played("pass hand to the left")),
        ("passing cards", played("swap my hand with opponent's hand")),
        ("direct confrontation", played("subtract 1 from opponent's life")),
        ("direct confrontation", imp("after this enters my board", "    subtract 1 from opponent's life")),
    ],
)
def test_abilities_bear_out_a_block(block, more):
    peaceful = {"from opponent's life\nzone": "from my life\nzone", "attack from opponent's": "attack from my"}
    game = load_rules(Source("duel.rules", rules(f"block {block}\n{more}", peaceful)))
    assert {each.block.id: each.verdict for each in claims(game)}[block.replace(" ", "-")] == "confirmed"


def test_drawing_and_refilling_take_nothing_from_another():
    peaceful = {"from opponent's life": "from my life"}
    more = "block solo in parallel\nzone pile: each player, ordered, refills from my graves\n"
    more += imp("after any turn while this is in my board", "    draw 1 from my pile", "    add 1 to my life")
    game = load_rules(Source("duel.rules", rules(more, peaceful)))
    assert {each.block.id: each.verdict for each in claims(game)}["solo-in-parallel"] == "confirmed"


@pytest.mark.parametrize(
    ("limit", "more"),
    [
        ("SECTIONS", 'card "Imp"\n'),
        ("ABILITIES", 'card "Imp"\n    after this is played\n        draw 1\n'),
        ("CARD_LINES", 'card "Imp"\n    after this is played\n        draw 1\n'),
        ("ATTRIBUTES", 'card "Imp"\n    n{} 1\n'),
    ],
)
def test_too_much_under_cards_is_refused(monkeypatch, limit, more):
    monkeypatch.setattr(limits, limit, 20)
    [found] = diagnose(Source("duel.rules", rules("".join(more.format(at) for at in range(21)))))
    assert found.code == "too-large" and "20" in found.problem


@pytest.mark.parametrize("refill", ["", ", refills from seat 0's graves"])
def test_a_deck_that_nothing_shuffles(refill):
    changes = {'setup "Deal"\n    shuffle deck\n': "", "starts with cards\n": f"starts with cards{refill}\n"}
    assert [code for code, _ in warnings("", changes)] == ["unshuffled"]


@pytest.mark.parametrize(
    ("more", "advice"),
    [
        (
            imp("whenever another Creature enters my board", "    draw 1"),
            "`when card is Creature and card is not this`",
        ),
        (imp("whenever you play a Spell", "    draw 1"), "`when card is Spell and card is not this`"),
        (imp("action dig while this is in my board", "    once per turn", "    draw 1"), "`track used: each card`"),
        (played("change attack of my board by 2 until end of turn"), "`change attack of cards by boost`"),
        ('card "Imp\'s Hat"\n' + played("move Imp's Hat to my graves").replace("Imp", "Elf", 1), "`Imps-Hat`"),
        (played("choose 1 from my hand to pass", "pass chosen to the right"), "`move chosen to right's hand`"),
    ],
)
def test_common_texts_are_answered_with_their_lines(more, advice):
    [found] = diagnose(Source("duel.rules", rules(more)))
    assert advice in found.fix


def test_setting_a_lists_heading_for_copies_names_the_word():
    with pytest.raises(RulesError, match='how many there are is "copies"'):
        warnings("", settings={"Bear.Qty": "3"})
