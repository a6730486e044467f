"""Small generated games, and states of them that one seat has no way of telling apart.

What a seat has seen is worked out here as at a real table, from where the cards truly are. It owes nothing to the
engine's record of who knows what. Tokens and piles on a face-down card are in sight, and so is the place in an ordered
pile of a card that is named, or that the seat itself draws.
"""

import random
import textwrap
from dataclasses import dataclass

import cardwright
from cardwright.dsl.typed.deck import members
from cardwright.interpreter.kernel import codes
from tests.support import source

NAMES = ("Ant", "Bee", "Cat")
# By verb: an action's lines.
ACTIONS = {
    "lay": "play cards\nmove card to my field",
    "renounce": "play cards\nonly if card is Bee or no Bee in my hand\nmove card to scrap",
    "single": "play cards\nonly if no Cat in my hand except card",
    "sneak": "play cards, secretly\nonly if card is Ant or no Ant in my hand\nmove card to my stash",
    "flash": "play cards",
    "bin": "play 2 from cards\nmove played to scrap",
    "stow": "play cards\nmove card to my stash",
    "hide": "play cards, secretly\nmove card to my stash",
    "trap": "play cards, secretly\nmove card to my stash\nadd 1 to card's damage",
    "pass-on": "play cards, secretly\nmove card to left's hand",
    "fetch": "move my stash to my hand",
    "peek": "reveal random 1 of left's hand to me",
    "expose": "reveal random 1 of left's hand to everyone",
    "steal": "move random 1 of left's hand to my hand",
    "spill": "move random 1 of left's hand to scrap",
    "draw": "move top of deck to my hand",
    "dip": "move random 1 of deck to my hand",
    "mix": "move scrap to deck\nshuffle deck",
    "spread": "for each held in my hand\n    move held to row",
    "turn-up": "move top of row to scrap",
    "ask": "tell everyone which of left's hand are Bee",
    "zap": "pick target: everyone's field\nadd 1 to target's damage",
    "raise": "pick target: my field plus my hand\nadd 1 to target's damage",
    "cull": "pick pair: 2 from everyone's field\nmove pair to scrap",
    "bounce": "pick target: everyone's field\nmove target to my hand",
    "tuck": "play cards, secretly\npick base: everyone's field\nmove card to base's tucked",
    "bury": "pick base: my hand, secretly\nmove top of deck to base's tucked",
    "untuck": "pick base: my field\nmove base's tucked to my hand",
    "unbury": "move my hand's tucked to my stash",
    "swap": "pick mine: my hand\npick other: everyone's field\nmove mine to my field\nmove other to my hand",
    "trade": "swap my hand with left's hand",
    "rotate": "pass hand to the left",
    "switch": "pick mine: my hand\nswap mine with top of deck",
    "palm": "pick mine: my hand, secretly\nswap mine with top of deck",
    "conjure": "make a Bee in my hand",
    "banish": "play cards\nmove card to out-of-play",
    "mark": "pick it: my hand, secretly\nset my marked to it",
    "scheme": "pick it: my hand plus my field, secretly\nset my plan to it",
    "curse": "pick it: everyone's field\npick amount: a number from 0 to 1, secretly\nset it's hex to amount",
    "bank": "pick amount: a number from 0 to 1, secretly\nmove top of deck to scrap\nset my gold to amount\n"
    "move top of row to scrap",
}
# What only some games have, by a word of the actions that need it.
PARTS = {
    "damage": "track damage: each card",
    "tucked": "zone tucked: each card, face down",
    "marked": "track marked: each player, holds cards",
    "plan": "track plan: each player, holds cards, secret",
    "hex": "track hex: each card, secret from 0 to 1",
    "gold": "track gold: each player, secret from 0 to 1",
}
GAME = """
language 1
game "Generated"
    players {players}
cards custom deck
{cards}
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
zone field: each player, face up
zone stash: each player, face down
zone row: shared, face down, ordered
zone scrap: shared, face up, ordered
{parts}
setup "Deal"
    shuffle deck
    as each player
        move top {dealt} of deck to my hand
use take turns
use hidden hands
block hand management "Moves"
    action wait "Wait"
{actions}
"""
ENDING = """
    ending "End"
        when turn-number is above 30
        winner is everyone with highest hurt
value hurt = total of my field's damage
"""


def game_of(verbs, players=2, copies=(3, 3, 2), dealt=2, more=""):
    actions = "\n".join(f'action {verb} "{verb}"\n{textwrap.indent(ACTIONS[verb], "    ")}' for verb in verbs)
    text = GAME.format(
        players=players,
        cards="\n".join(f"    add {count} of {name}" for count, name in zip(copies, NAMES, strict=True)),
        parts="\n".join(line for word, line in PARTS.items() if word in actions),
        dealt=dealt,
        actions=textwrap.indent(actions, "    "),
    )
    return cardwright.load(source(text + more))


def generated(generator):
    verbs = dict.fromkeys(["lay", generator.choice(["peek", "expose", "flash"]), *generator.sample(list(ACTIONS), 6)])
    players = generator.choice([2, 2, 3])
    return game_of(
        verbs, players, [generator.randint(3, 4), generator.randint(2, 4), generator.randint(1, 3)], 5 - players
    )


class Eyes:
    """The true table, and what one seat can see of it without turning a card."""

    def __init__(self, state, seat):
        self.machine, self.slots, self.seat = state.game.machine, state.slots, seat
        self.program, self.names = self.machine.program, state.game.cards

    def table(self):
        piles = [self.pile(at) for at, (zone, _) in enumerate(self.program.zones) if zone.owner != "card"]
        numbers = [track for track in self.program.tracks if track.name == "gold"]
        return piles, [self.held(track, self.seat) for track in numbers]

    def pile(self, at):
        zone, owner = self.program.zones[at]
        in_sight = zone.face_up or (zone.name == "hand" and owner == self.seat)
        cards = [(self.names[card] * in_sight, self.on(card)) for card in self.machine.pile(self.slots, at)]
        return cards if zone.ordered else sorted(cards)

    def on(self, card):
        found = []
        for track in self.program.tracks:
            if track.name == "damage":
                found.append(self.held(track, card))
            elif track.name in ("marked", "plan"):
                owners = [self.seat] if track.secret else range(self.program.game.players)
                found += [self.held(track, owner) >> card & 1 for owner in owners]
        return found, [
            self.pile(first + card) for zone, first in self.program.first_zone.items() if zone.owner == "card"
        ]

    def held(self, track, owner):
        array = "SETS" if track.type.is_set else "NUMBERS"
        return self.machine.read(self.slots, array, self.program.first_slot[track] + owner)

    def shown(self, cards):
        return sorted((self.names[c], self.machine.read(self.slots, "WHERE", c), self.on(c)) for c in members(cards))

    def heard(self, move, mover):
        words = []
        for pick, value in zip(self.program.options[move.option].picks, move.picks, strict=True):
            if not pick.var.secret or mover == self.seat:
                words.append(
                    value if pick.form == "number" else self.shown(value if pick.form == "some" else 1 << value)
                )
        return move.verb, words


@dataclass
class Step:
    state: cardwright.State
    seen: object


def step(state, seat, move, chance=None):
    """A move made in a copy of the state, and all that a seat sees of it."""
    eyes, mover, after = Eyes(state, seat), state.player, state.clone()
    after.play(move, chance)
    reveals = [raw for raw in after._now.raw_events if raw[0] == codes.REVEALED and raw[2] >> seat & 1]
    asked = (mover + 1) % state.game.players
    told = move.verb == "ask" and [
        (eyes.names[card] == "Bee", eyes.on(card))
        for card in members(eyes.machine.read(state.slots, "HOLDS", eyes.program.first_zone[hand_of(state)] + asked))
    ]
    shown = [eyes.shown(cards) for _, cards, *_ in reveals]
    deck = eyes.program.first_zone[state.game.rules.zones["deck"]]
    left = eyes.machine.pile(after.slots, deck)
    dipped = move.verb == "dip" and mover == seat and [card in left for card in eyes.machine.pile(state.slots, deck)]
    return Step(after, (eyes.heard(move, mover), shown, told and sorted(told), dipped, Eyes(after, seat).table()))


def hand_of(state):
    return state.game.rules.zones["hand"]


def ways(state, seat, like):
    """Every way in which a move like this one could go. The seat's own moves are the same word for word."""
    for move in state.legal_moves():
        if move == like if state.player == seat else move.verb == like.verb:
            for chance in [None, *([name] for name in NAMES if "random" in ACTIONS.get(move.verb, ""))]:
                try:
                    yield step(state, seat, move, chance)
                except cardwright.ImpossibleChance:
                    continue


def twins(game, seat, seed, moves, most=8):
    """At the start and after each move, states that differ only in what the seat has not seen.

    `moves` gives each move's verb, or None for any.
    """
    generator = random.Random(seed)
    deals = [game.start(generator.getrandbits(32)) for _ in range(20 * most)]
    table = Eyes(deals[0], seat).table()
    alike = [state for state in deals if Eyes(state, seat).table() == table][:most]
    yield alike
    for wanted in moves:
        legal = list(alike[0].legal_moves())
        verbs = sorted({move.verb for move in legal if move.verb != "wait"})
        verb = wanted if wanted in (*verbs, "wait") else generator.choice(verbs or ["wait"])
        move = generator.choice([move for move in legal if move.verb == verb])
        outcomes = {}
        for state in alike:
            for way in ways(state, seat, move):
                outcomes.setdefault(repr(way.seen), []).append(way.state)
        # Mostly the outcome that leaves the most twins.
        alike = generator.choices(list(outcomes.values()), [len(each) ** 2 for each in outcomes.values()])[0]
        alike = generator.sample(alike, min(most, len(alike)))
        yield alike
