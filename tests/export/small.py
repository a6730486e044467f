"""A small game to change and export."""

import json

from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import Source
from cardwright.export.outgoing.export import export
from tests.support import replaced

GAME = """\
language 1
game "Tiny"
    tagline "a small game"
    players 2 to 4
    time "5 min"
    from "Nowhere"
    made by "Nobody"
    introduction "Draw cards."
    shows a designer "Little."
    you need "a deck"
    talk about "Why?"
cards standard deck
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
setup "Deal"
    says "Shuffle."
    shuffle deck
block take turns "A turn"
    turn "One action"
        says "Do one thing."
        take an action
    action draw "Draw"
        move top of deck to my hand
    ending "End"
        when no cards in deck
        winner is nobody
"""


def changed(*changes, more=""):
    return replaced(GAME, *changes) + more


def exported(text, format="markdown", **variant):
    variant = Variant(**variant)
    return export(load_rules(Source("test.rules", text), variant), format, variant)


def state_of(text, **variant):
    return json.loads(exported(text, "json", **variant).text)
