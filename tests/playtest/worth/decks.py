"""Small games of points on cards, in which what each card is worth is plain."""

from cardwright.playtest.runs.runner import Local, play_all
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from cardwright.playtest.worth.estimate import worths
from cardwright.playtest.worth.measure import weighing_order
from tests.playtest.lab.small import order

PLAIN = ("Ant", "Bee", "Cow", "Dog", "Eel")


def game(rules, cards=(), players="players 2", copies=4, plain="points 4"):
    """Five equal cards, an Ace and a Dud, unless `cards` has others. The most points on the table win."""
    cards = dict(cards or {"Ace": "points 12", "Dud": "points 0"})
    every = dict.fromkeys(PLAIN, plain) | cards
    listed = "".join(f'card "{name}", {copies} copies\n    {numbers}\n' for name, numbers in every.items())
    return f"""language 1
game "Points"
    {players}
{listed}
zone table: each player, face up
value score = total of my table's points
{rules}
    ending "Time"
        when turn-number is above 4 * count of players
        winner is everyone with highest score
"""


DEALT = """
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
setup "Deal"
    shuffle deck
block take turns
    turn "Turn"
        draw 1
        take an action
    action lay "Lay"
        play cards
        move card to my table
"""
OWN_DECKS = DEALT.replace("    shuffle deck", "    shuffle first-player's deck").replace(
    "shared, face down, ordered, starts with cards",
    f"each player, face down, ordered, starts with {', '.join(f'2 {name}' for name in (*PLAIN, 'Ace', 'Dud'))}",
)
MARKET = """
zone stock: shared, face down, ordered, starts with cards
zone market: shared, face up, ordered, refills to 4 from stock
track coins: each player
setup "Deal"
    shuffle stock
block take turns
    turn "Turn"
        add 3 to my coins
        take actions
    action done "Done"
        end the turn
    action buy "Buy"
        pick card: market
        only if card's cost is at most coins
        subtract card's cost from my coins
        move card to my table
"""
ONE_MOVE_MARKET = MARKET.replace("take actions", "take an action").replace("end the turn", "add 1 to my coins")
ROW = """
zone stock: shared, face down, ordered, starts with cards
zone row: shared, face up, ordered, refills to 4 from stock
setup "Deal"
    shuffle stock
block take turns
    turn "Turn"
        take an action
    action keep "Keep"
        pick card: row
        move card to my table
"""
PASSED = """
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
setup "Deal"
    shuffle deck
    as each player
        draw 8
block take turns
    turn "Turn"
        take an action
        pass hand to the left
    action keep "Keep"
        play cards
        move card to my table
"""


def weighed(rules, seats="random", games=2000, seed=0, runner=None):
    asked = weighing_order(order(rules, seats, seed=seed), games)
    return finish(play_all(runner or Local(), [asked], Watcher()))[0]


def worth_of(rules, **asked):
    found = worths(order(rules).version.game.rules, weighed(rules, **asked))
    return {each.words[0]: each for each in found}


def called(found):
    return {word: each.verdict for word, each in found.items() if each.verdict in ("strong", "weak")}
