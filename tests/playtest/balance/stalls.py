"""A tiny game whose cards' true worth is known: a card gains its player its yield less its cost."""

from cardwright.playtest.balance.search import Task, balance
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.seats import parse_seats
from cardwright.playtest.slices import finish
from tests.playtest.lab.small import version

CARDS = "Name,Copies,Cost,Yield,Colour\n" + "".join(f"Stall {n},3,{n},{n},Red\n" for n in range(1, 7))
RULES = """\
language 1
game "Stalls"
    players 2
{cards}
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
zone table: each player, face up
track coins: each player, starts with 99
setting hand-size = 3
setup "Deal"
    shuffle deck
    as each player
        draw hand-size
        roll 1 dice with 12 sides
        add rolled to my coins
use take turns
use hidden hands
block hand management
    action play "Play"
        play cards
        only if card's cost is at most coins
        subtract card's cost from my coins
        add card's yield to my coins
        move card to my table
    ending "Done"
        when no cards in everyone's hand
        winner is everyone with highest coins
"""


def stalls(**planted):
    """Each planted card has a cost and a yield."""
    cards = {f"Stall {n}": (n, n) for n in range(1, 7)} | planted
    sections = (f'card "{name}", 3 copies\n    cost {cost}, yield {gain}' for name, (cost, gain) in cards.items())
    return RULES.format(cards="\n".join(sections))


def searched(game, *vary, aim=(), games=800, seats="random", seed=0, runner=None, watcher=None):
    opened = version(game)
    task = Task.read(opened, vary, aim, parse_seats(seats, opened.game.players), games, seed)
    return finish(balance(task, runner or Local(), watcher or Watcher()))


def changes(report):
    return {each.name: each.after for each in report.changes}


def measure(report, name):
    return next(each for each in report.measures if each.measure == name)
