"""What rules say of dice: `dice`, a number for the dice that show it, and `roll my cup`."""

from functools import reduce

from cardwright.dsl.check import coercions
from cardwright.dsl.check.coercions import Sides
from cardwright.dsl.check.context import Context, Scope
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Name, Part
from cardwright.dsl.typed import build
from cardwright.dsl.typed.deck import FACE, is_number
from cardwright.dsl.typed.effects import RollDice
from cardwright.dsl.typed.nodes import Body, Let
from cardwright.dsl.typed.ops import OverOp
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import CARD, CARDS, NUMBER, PLAYERS, SPARE, Type, Var, Zone


def every_die(cx: Context) -> Term:
    """Those in the game's own zones."""

    def owners(zone: Zone) -> Term | None:
        if zone.owner == "card":
            return build.const(cx.deck.all, CARDS)
        return None if zone.owner == "shared" else build.const((1 << cx.owners(zone.owner)) - 1, PLAYERS)

    piles = (build.pile(zone, owners(zone)) for key, zone in cx.zones.items() if key not in (SPARE, "out-of-play"))
    anywhere = reduce(build.union, piles, build.const(0, CARDS))
    if cx.deck.dice == cx.deck.all:
        return anywhere
    return build.intersection(build.const(cx.deck.dice, CARDS), anywhere)


def means_all(cx: Context, word: Part, scope: Scope) -> bool:
    """Whether a word is the built-in name for all the dice. Where there are no other cards, `cards` is too."""
    names = ("dice", "cards") if cx.deck.dice == cx.deck.all else ("dice",)
    is_free = isinstance(word, Name) and word.key not in scope.names and word.key not in cx.merged.definitions
    return bool(cx.deck.dice) and is_free and tree.name(word).key in names


def _numbered(cx: Context) -> bool:
    return bool(cx.deck.dice) and any(map(is_number, cx.deck.attributes[FACE].labels))


def as_face(cx: Context, term: Term, span: Span) -> Term:
    """A number where cards are wanted stands for the dice that show it, as `King` stands for the Kings."""
    if term.type != NUMBER or not _numbered(cx):
        return term
    return coercions.fit(cx, term, Type("values", True, cx.deck.attributes[FACE]), span, "dice")


def beside_cards(cx: Context, given: Sides, form: str) -> Sides:
    """The sides of `in`, `plus`, `except` or `is`. `my cup is 6` stays a mistake: it may be meant to count them."""
    sides = (term.type for term, _ in given)
    if form in ("is", "is_not"):
        meant = CARD in sides
    else:
        meant = form == "plus" or any(each.kind == "cards" or each.attribute for each in sides)
    others = any(term.type.attribute not in (None, cx.deck.attributes.get(FACE)) for term, _ in given)
    return [(as_face(cx, term, span), span) for term, span in given] if meant and not others else given


def roll(cx: Context, what: Term, scope: Scope, at: Span, span: Span) -> Body:
    if not cx.deck.dice or what.type.kind != "cards":
        fix = "write `roll 2 dice with 6 sides`; or give a zone `starts with 5 dice`, and write `roll` and that zone"
        cx.fail(at, "wrong-type", "this is not dice" if cx.deck.dice else "no zone of this game holds dice", fix)
    thrown, each = Var("rolled", CARDS), Var("each", CARD, exact=True)
    attribute = cx.deck.attributes[FACE]
    face = build.measure(
        attribute.numbers, build.spread(attribute.of_card, build.read(each), Type("values", True, attribute))
    )
    # Not a number of its own, which would be a secret that nobody keeps while the dice are hidden.
    scope.names["rolled"] = build.over(OverOp.TOTAL, each, build.read(thrown), face, span)
    return Let(thrown, what, span), RollDice(build.read(thrown), span)
