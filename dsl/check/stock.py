"""Zones that start with so many of each card, as a starting deck does."""

from itertools import islice

from cardwright.dsl.check import dice_faces
from cardwright.dsl.check.context import Context, carry_on
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.spelling import fold, listed
from cardwright.dsl.syntax.tree import Number, Phrase
from cardwright.dsl.typed import build
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.effects import Shuffle
from cardwright.dsl.typed.nodes import Body
from cardwright.dsl.typed.types import CARDS, NUMBER, PLAYERS


def deal(check: Expressions) -> dict[str, tuple[int, ...]]:
    """By zone, the cards of each owner's pile. They come out of the game's copies before any other zone takes some."""
    cx, found, left = check.cx, {}, check.cx.deck.all
    for key, definition in cx.merged.definitions.items():
        line = definition.line
        traits = [part for part in line.parts if isinstance(part, Phrase) and part.form in ("stocked", "dice")]
        if not traits:
            continue
        owners = dice_faces.owners(cx, line)
        piles = [0] * owners
        for trait in traits:
            with carry_on():
                if not owners:
                    cx.fail(trait.span, "misplaced", "a pile on a card starts empty")
                for owner, cards in enumerate(_taken(check, trait, left, owners)):
                    piles[owner] |= cards
                    left &= ~cards
        found[key] = tuple(piles)
    return found


def _taken(check: Expressions, trait: Phrase, left: int, owners: int) -> list[int]:
    cx, (count, named) = check.cx, trait.parts
    if (dice := dice_faces.amount(trait, set(cx.deck.by_name))) is not None:
        each = check.fixed(NUMBER, dice, "starts with")
        faces = members(cx.deck.by_name[fold(cx.deck.sides[0])] & left)
        return [sum(1 << card for card in islice(faces, max(0, each))) for _ in range(owners)]
    assert isinstance(count, Number)
    kind = check.fixed(CARDS, named, "starts with")
    names = list(dict.fromkeys(cx.deck.named(kind)))
    if len(names) > 1:
        fix = f"name one card, such as {listed(names[:2], 'or')}, or deal them in a `setup` rule"
        cx.fail(trait.span, "wrong-type", "this could be any of several cards", fix)
    needed, there = count.value * owners, (kind & left).bit_count()
    if kind and needed > there:
        problem = f"with {cx.players} players this takes {needed} of {names[0]}, and there are only {there} to take"
        cx.fail(trait.span, "too-few-copies", problem, f"give the card {needed - there + kind.bit_count()} copies")
    copies = members(kind & left)
    return [sum(1 << card for card in islice(copies, count.value)) for _ in range(owners)]


def shuffles(cx: Context) -> Body:
    """Such a zone starts shuffled if it is face down."""
    return tuple(
        Shuffle(
            build.pile(zone, None if zone.owner == "shared" else build.const((1 << len(zone.dealt)) - 1, PLAYERS)),
            zone.span,
        )
        for zone in cx.zones.values()
        if zone.dealt and not zone.face_up and not (cx.deck.dice and sum(zone.dealt) & ~cx.deck.dice == 0)
    )
