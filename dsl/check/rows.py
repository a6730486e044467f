"""Rows of piles. A pile is a value of its row's attribute, and stands for its cards wherever cards are needed."""

from typing import NoReturn

from cardwright.dsl.check.context import Context, Skip, describe
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import did_you_mean
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Name, Part, Phrase
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.ops import OverOp, UnaryOp
from cardwright.dsl.typed.terms import Pile, Term
from cardwright.dsl.typed.types import CARD, PLAYERS, Type, Var, Zone


def named(cx: Context, name: Name) -> Zone:
    """The row after `each pile of`."""
    zone = cx.zones.get(name.key)
    if zone is None and (definition := cx.merged.definitions.get(name.key)) and definition.form == "zone":
        if any(isinstance(trait, Phrase) and trait.form == "piles" for trait in definition.line.parts):
            raise Skip  # its own line has a mistake
        _no_row(cx, name.text, definition.name.span, name.span)
    if zone is None:
        known = [each.name for each in cx.zones.values() if each.row]
        cx.fail(name.span, "unknown-name", f'there is no zone called "{name.text}"', did_you_mean(name.text, known))
    return zone


def _no_row(cx: Context, name: str, declared: Span, span: Span) -> NoReturn:
    fix = f"add, say, `4 piles` to its line ({declared.line})"
    cx.fail(span, "not-a-row", f'"{name}" is one pile, and not a row of them', fix)


def zone_of(cx: Context, piles: Type) -> Zone:
    return next(zone for zone in cx.zones.values() if zone.row and zone.row.piles is piles.attribute)


def cards_in(cx: Context, term: Term) -> Term:
    """Piles as their cards. Anything else stays as it is."""
    return build.some_piles(zone_of(cx, term.type), term) if term.type.is_piles else term


def piles_in(cx: Context, term: Term, span: Span, user: str) -> Term:
    """A row as its piles."""
    if term.type.is_piles:
        return term
    if not isinstance(term, Pile):
        cx.fail(span, "wrong-type", f"this is {describe(term.type)}, but `{user}` needs a row of piles here")
    if term.which is None:
        _no_row(cx, term.zone.name, term.zone.span, span)
    return term.which


def one_pile(cx: Context, pile: Pile, span: Span) -> Pile:
    """Where only one pile of a row will do."""
    assert pile.which is not None
    if not pile.which.type.one and isinstance(pile.which, terms.Const | terms.Spread):
        fix = f"say which, as in `pile 1 of {span.text}`, or pick one with `pick spot: piles of {span.text}`"
        cx.fail(span, "which-pile", f'"{pile.zone.name}" is a row of piles, and only one will do here', fix)
    return build.some_piles(pile.zone, build.unary(UnaryOp.ONE, pile.which, span))


def owners(cx: Context, term: Term, name: Name) -> Term:
    """What stands before `'s name`: piles if it is piles that have such a thing, and otherwise their cards."""
    track = cx.tracks.get(name.key)
    if track and track.row:
        piles = term.which if isinstance(term, Pile) and term.which else term
        if not piles.type.is_piles or zone_of(cx, piles.type) is not track.row:
            refuse_owner(cx, name)
        return piles
    built_in = name.key not in cx.merged.definitions and name.key not in (*cx.deck.attributes, *cx.deck.numbers)
    return term if built_in and name.key in ("position", "holder") else cards_in(cx, term)


def refuse_owner(cx: Context, name: Name) -> NoReturn:
    zone = cx.tracks[name.key].row
    assert zone is not None
    whole = f"{'my ' * (zone.owner != 'shared')}{zone.name}"
    fix = f"say which pile, as in `(pile 1 of {whole})'s {name.text}`; `total of {whole}'s {name.text}` adds them up"
    cx.fail(name.span, "wrong-owner", f'"{name.text}" belongs to a pile of "{zone.name}"', fix)


def about(cx: Context, piles: Term, name: Name) -> Term:
    """A pile's track, its position or its holder."""
    zone = zone_of(cx, piles.type)
    assert zone.row is not None
    if name.key in cx.tracks:
        cx.used.add(name.key)
        return build.stored(cx.tracks[name.key], piles)
    if name.key == "position":
        return build.measure(zone.row.piles.numbers, piles)
    return build.some_piles(zone, piles).owners or build.const(0, PLAYERS)


def where(cx: Context, cards: Term, name: Name) -> Term | None:
    """`card's column`: the pile of that row in which it lies. None if the name is no row's."""
    rows = [zone for zone in cx.zones.values() if zone.row]
    zone = cx.zones.get(name.key)
    if cards.type.kind != "cards" or not rows:
        return None
    if name.key == "pile" and name.key not in (*cx.merged.definitions, *cx.deck.attributes, *cx.deck.numbers):
        cx.fail(name.span, "unknown-name", "a card's pile goes by its zone's name", f"write `'s {rows[0].name}`")
    if zone is None or zone.row is None:
        return None
    cx.used.add(name.key)
    type = Type("values", False, zone.row.piles)
    card, pile = Var("each", CARD, exact=True), Var("pile", type.holding(one=True), exact=True)
    lies = build.within(build.read(card), build.some_piles(zone, build.read(pile)))
    found = build.over(OverOp.FILTER, pile, build.const(zone.row.piles.present, type), lies, type=pile.type)
    return (
        build.substitute(found, {card: cards}) if terms.exact(cards) else build.over(OverOp.GATHER, card, cards, found)
    )


def stands_for_cards(term: Term, part: Part) -> bool:
    """In `count of spot` and `for each one in spot`, one pile is its cards, where several are piles."""
    node = tree.expr(part)
    return term.type.is_piles and term.type.one and not (isinstance(node, Phrase) and node.form == "in")
