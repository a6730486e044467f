"""The `leak` warning: each line marked `# leak` gets one, and no other line does."""

import textwrap

import pytest

from cardwright.dsl.load import load_rules
from tests.support import on_a_table

TABLE = """
zone grid: each player, face down, ordered
track gold: each player, secret from 0 to 9
track code: shared, secret from 0 to 9
track score: each player
track caller: shared, holds a player
track damage: each card
track turned: shared, holds cards
value theirs = left's gold
to gain (amount)
    add amount to my score{in_gain}
to deal-in
    as each player
        move top 2 of deck to my hand
        move top 2 of deck to my grid
setup "Deal"
    shuffle deck
    deal-in
"""
SCORE = "as each player\n        add total of left's hand's rank to my score"
SHOW = "reveal everyone's hand to everyone"


def check(rules, players="3", in_gain=""):
    file = on_a_table(TABLE.format(in_gain=in_gain) + textwrap.dedent(rules), players)
    marked = [at for at, line in enumerate(file.text.splitlines(), 1) if line.endswith("# leak")]
    assert [each.line for each in load_rules(file).warnings if each.code == "leak"] == marked


def action(*lines):
    return 'block table\n    action go "Go"\n' + "".join(f"        {line}\n" for line in lines)


@pytest.mark.parametrize(
    "lines",
    [
        ["pick amount: a number from 0 to left's gold  # leak", "set my score to left's gold  # leak"],
        ["pick amount: a number from theirs to 9  # leak"],
        ["only if code is 3  # leak"],
        ["only if my gold is above 2", "pick amount: a number from 0 to my gold", "subtract amount from my gold"],
        ["let a = theirs", "let b = a + 1", "add b to left's score  # leak"],
        ["let a = 0", "if theirs is 2", "    set a to 1", "set my score to a  # leak"],
        ["if theirs is 2", "    if turn-number is 1", "        move top of deck to my hand  # leak"],
        ["if theirs is 2", "    add 1 to my gold", "otherwise", "    give me an extra turn  # leak"],
        ["if my gold is 2", "    choose 1 from my hand to drop  # leak"],
        ["repeat my gold times", "    add 1 to my score  # leak"],
        ["move top (my gold) of deck to pile  # leak"],
        ["as everyone with highest gold", "    add 1 to my score  # leak"],
        ["as left", "    choose a number from 0 to my gold to pay"],
        ["if my gold is 9", "    winner is me"],
        ["pick amount: a number from 0 to 9, secretly", "only if amount is not 2", "set my gold to amount"],
        ["pick amount: a number from 0 to 9, secretly", "set my score to amount  # leak"],
        [
            "pick amount: a number from 0 to 9, secretly",
            "as left",
            "    choose a number from 0 to amount to pay  # leak",
        ],
        ["pick victim: others, secretly", "skip victim  # leak"],
        ["choose 1 from my hand to hide, secretly", "add chosen's rank to my score  # leak"],
        ["play cards, secretly", "move card to my grid", "if card is King", "    add 1 to my score  # leak"],
        ["play cards, secretly", "add card's rank to my score", "move card to pile"],
        ["play cards, secretly", "reveal card to everyone", "add card's rank to my score"],
        ["play 1 to 2 from cards, secretly", "move played to my grid", "add count of played to my score"],
        ["play cards, secretly", "move card to my grid", "add 1 to card's damage"],
        ["play 2 from cards, secretly", "for each c in played", "    add c's rank to my score  # leak"],
        ["only if top of deck is King  # leak"],
    ],
)
def test_secret_tracks_and_picks(lines):
    check(action(*lines))


def test_a_secret_is_followed_into_a_procedure():
    check(action("gain theirs"), in_gain="  # leak")


def test_an_answer_does_not_know_a_secret_pick():
    answer = '    reaction no "No"\n        answers go\n        ask left, who may say fine\n'
    check(action("play cards, secretly") + answer + "        only if answered-card is King  # leak\n")
    check(action("play cards") + answer + "        when my gold is 1  # leak\n        only if answered-card is King\n")


def test_a_library_block_may_act_on_a_secret():
    check("use last standing\n    value knocked-out = gold is 0\n" + action())


def test_an_ending_may_look_at_secrets():
    check(action() + '    ending "Rich"\n        when gold is 9\n        set my score to gold\n        winner is me\n')


@pytest.mark.parametrize(
    ("leaks", "first", "second"),
    [
        (False, [SHOW], []),
        (False, ["as each player", "    reveal my hand to others"], []),
        (False, ["deal-in", SHOW, "shuffle deck"], []),
        (False, ["when any caller", SHOW], ["when any caller"]),
        (True, ["when any caller", SHOW], []),
        (True, ["when any caller", SHOW, "set caller to nobody", "deal-in"], ["when any caller"]),
        (True, [SHOW, "deal-in"], []),
        (True, [SHOW, "shuffle everyone's hand"], []),
        (True, ["reveal first-player's hand to everyone"], []),
        (True, ["reveal everyone's hand to first-player"], []),
        (True, ["reveal random 1 of everyone's hand to everyone"], []),
        (True, ["reveal everyone's grid to everyone"], []),
    ],
)
def test_shown_in_an_earlier_phase(leaks, first, second):
    one, two = ("".join(f"    {line}\n" for line in lines) for lines in (first, second))
    check(f'round: one, two\nphase one "One"\n{one}phase two "Two"\n{two}    {SCORE}{"  # leak" * leaks}\n')


def test_shown_only_in_a_later_phase():
    check(f'round: one, two\nphase one "One"\n    {SCORE}  # leak\nphase two "Two"\n    {SHOW}\n')


@pytest.mark.parametrize(("draws", "mark"), [("my hand", "  # leak"), ("my grid", "")])
def test_shown_before_the_turns_until_a_move_draws(draws, mark):
    rules = action(f"pick target: left's hand{mark}", f"move top of deck to {draws}")
    check(f'round: one\nphase one "One"\n    {SHOW}\n    take turns until false\n{rules}')


@pytest.mark.parametrize(("whose", "mark"), [("left", ""), ("right", "  # leak")])
def test_shown_to_the_mover_before_each_turn(whose, mark):
    look = '    before turn "Look"\n        reveal left\'s hand to me\n'
    check(action(f"pick target: {whose}'s hand{mark}", "move top of deck to left's hand") + look)


def test_shown_by_the_move_that_a_rule_follows():
    after = '    after go "Count"\n        add total of {}\'s rank to my score{}\n'
    check(action("reveal my hand to everyone") + after.format("my hand", ""))
    check(action("reveal my hand to everyone") + after.format("left's hand", "  # leak"))


def test_the_hand_of_whoever_a_track_holds():
    rules = """
        round: one, two
        phase one "One"
            reveal caller's hand to everyone
        phase two "Two"
            as caller
                add total of my hand's rank to my score
            set caller to first-player
            add total of caller's hand's rank to caller's score
            as caller
                add total of my hand's rank to my score  # leak
    """
    check(rules)


@pytest.mark.parametrize(("phase", "mark"), [("two", ""), ("three", "  # leak")])
def test_a_standing_show_in_one_phase(phase, mark):
    rule = f'block table\n    rule "Open"\n        during {phase}\n        show everyone\'s hand to everyone\n'
    check(f'round: one, two, three\nphase one "One"\n    deal-in\nphase two "Two"\n    {SCORE}{mark}\n{rule}')


def test_a_standing_show_under_the_same_condition():
    rule = '    rule "Spy"\n        when my score is 3\n        show left\'s hand to me\n'
    check(action("pick target: left's hand", "only if my score is 3") + rule)
    check(action("pick target: left's hand  # leak", "only if my score is 2") + rule)


@pytest.mark.parametrize(
    ("shown", "lines"),
    [
        (True, ["only if spot is not in turned", "add spot to turned"]),
        (True, ["only if any my grid except turned", "add King to turned"]),
        (True, ["add spot to turned", "set my score to total of (my grid in turned)'s rank"]),
        (True, ["only if spot is King  # leak", "add spot to turned"]),
        (True, ["set my score to total of (my grid except turned)'s rank  # leak"]),
        (False, ["only if spot is not in turned", "add spot to turned"]),
        (False, ["only if spot is not in turned  # leak", "add King to turned"]),
        (False, ["only if spot is not in turned  # leak", "add spot to turned", "shuffle my grid"]),
        (False, ["add spot to turned", "set my score to total of (my grid in turned)'s rank  # leak"]),
    ],
)
def test_cards_that_have_been_turned_where_they_lie(shown, lines):
    rule = '    rule "Face up"\n        show turned to everyone\n'
    check(action("pick spot: a position in my grid", *lines) + rule * shown)
