"""What the tests of menus share."""

from cardwright.workbench.table.menu import Menu
from cardwright.workbench.table.names import Names

CROWDED = {
    "hand": [["2S", "9C", "9S", "10H", "10S", "JD", "8S", "7S"], ["KC", "KD", "KH", "QC", "QD", "QH", "JH", "3S"]],
    "points": [["3H", "4H", "5H"], ["AC", "AD", "AH", "AS", "2C", "2D", "3C"]],
    "royals": [["8C", "QS"], ["KS", "8D"]],
    "jacks": {"3H": ["JS"], "3C": ["JC"]},
    "scrap": ["2H", "3D", "4D", "4S", "5C", "5D", "5S", "6C", "6D", "6H", "6S", "7C", "7D", "7H", "8H", "9D", "9H"],
    "deck": ["10C", "10D"],
}


def menu_of(state):
    return Menu(state, Names(state.game.rules))


def reachable(menu):
    """Every move that numbers alone lead to."""
    found = set()
    for entry in menu.entries:
        found |= {entry.text} if entry.whole else reachable(menu.at(entry.words))
    return found
