"""Dice that lie in zones. Each face is a card, with a copy for every die; those that are not showing lie in `SPARE`."""

from collections.abc import Iterator

from cardwright.dsl import limits
from cardwright.dsl.cardlist.entry import Trait
from cardwright.dsl.check.card_entries import Draft
from cardwright.dsl.check.context import Context, carry_on
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Expr, Line, Name, Number, Part, Phrase
from cardwright.dsl.typed.deck import FACE, Printed, is_number
from cardwright.dsl.typed.types import NUMBER

_USUAL = ("1", "2", "3", "4", "5", "6")
_OTHER_DIE = "for a die of another size that lies in no zone, write, say, `roll 1 die with 6 sides`"


def amount(trait: Part, cards: set[str]) -> Expr | None:
    """How many dice a zone's trait starts each pile with, if it is about dice. A card of that name hides them."""
    match trait:
        case Phrase("dice", (count, *_)):
            return tree.expr(count)
        case Phrase("stocked", (count, Name(key="dice" | "die" as key))) if key not in cards:
            return tree.expr(count)
    return None


def owners(cx: Context, zone: Line) -> int:
    teams = cx.merged.teams.number(0) if cx.merged.teams else 0
    return {"shared": 1, "player": cx.players, "team": teams or cx.players}.get(zone.names(1)[-1].key, 0)


def add(draft: Draft) -> None:
    """Put the faces in the deck, if some zone starts with dice."""
    cx, total, sides, first = draft.cx, 0, None, None
    unsaid: list[Phrase] = []
    for zone, trait, count in _traits(draft):
        with carry_on():
            first = first or trait
            total += _number(draft, count, "starts with", 0) * owners(cx, zone)
            if trait.form == "dice" and trait.parts[1] is not None:
                own = _sides(draft, tree.phrase(trait.parts[1]))
                if sides is not None and list(map(fold, own)) != list(map(fold, sides)):
                    cx.fail(trait.span, "duplicate", "all the dice of a game have the same sides", _OTHER_DIE)
                sides, said = own, tree.phrase(trait.parts[1]).span.text
            else:
                unsaid.append(trait)
    if first is None:
        return
    draft.sides = sides or _USUAL
    for trait in unsaid if draft.sides != _USUAL else ():
        problem = f"these too are dice {said}, since all the dice of a game have the same sides"
        cx.report.warn(trait.span, "same-dice", problem, f"add `{said}` here; {_OTHER_DIE}")
    faces = {fold(side): side for side in reversed(draft.sides)}
    labels = list(dict.fromkeys(faces[fold(side)] for side in draft.sides))
    words = {fold(label) for known in draft.labels.values() for label in known if not is_number(label)}
    taken = next((each for each in labels if fold(each) in words or fold(each) in draft.cards), None)
    if taken or FACE in draft.labels or FACE in draft.numbered:
        problem = f'the dice and the cards both have a "{taken or FACE}"'
        cx.report.error(first.span, "duplicate", problem, "rename one of them")
    elif draft.total + total * len(labels) > limits.CARDS:
        problem = (
            f"{total} dice with {len(labels)} faces count as {total * len(labels):,} cards, of at most {limits.CARDS:,}"
        )
        cx.report.error(first.span, "too-many-cards", problem)
    if cx.report.has(first.span, "duplicate") or cx.report.has(first.span, "too-many-cards"):
        cx.report.stop_if_failed()
    draft.labels[FACE] = labels
    for label in labels:
        draft.put(Printed(label, label, max(1, total), first.span, {FACE: Trait((label,), first.span)}), first.span)


def _traits(draft: Draft) -> Iterator[tuple[Line, Phrase, Expr]]:
    cards = set(draft.cards)
    for zone in (each.line for each in draft.cx.merged.definitions.values() if each.form == "zone"):
        for trait in zone.parts[2:]:
            if (count := amount(trait, cards)) is not None:
                yield zone, tree.phrase(trait), count


def _number(draft: Draft, part: Expr, user: str, least: int) -> int:
    cx = draft.cx
    cx.deck = draft.deck()
    found = Expressions(cx).fixed(NUMBER, part, user)
    if not least <= found <= limits.CARDS:
        cx.fail(part.span, "too-large", f"this has to be from {least} to {limits.CARDS:,}, and it is {found}")
    return found


def _sides(draft: Draft, said: Phrase) -> tuple[str, ...]:
    if said.form == "sides":
        return tuple(str(side) for side in range(1, _number(draft, tree.expr(said.parts[0]), "with", 1) + 1))
    return tuple(str(each.value) if isinstance(each, Number) else tree.name(each).text for each in said.parts)
