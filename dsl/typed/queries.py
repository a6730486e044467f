"""Questions about typed rules that several of their readers ask."""

from collections.abc import Iterator
from functools import lru_cache

from cardwright.dsl.syntax.tree import Name, Number, Part, Phrase
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.effects import Announce, Effect, Verdict
from cardwright.dsl.typed.nodes import Checked, Option, Statement, walk
from cardwright.dsl.typed.ops import BinaryOp, NowOp, OverOp, PartOp
from cardwright.dsl.typed.terms import Binary, Const, Over, PartOf, Term
from cardwright.dsl.typed.types import SPARE, Zone


def terms_of(statement: Statement) -> list[Term]:
    """The terms of a statement itself, without those of the lines under it."""
    found: list[Term] = []
    for part in statement.parts if isinstance(statement, Announce) else vars(statement).values():
        found += part.terms if isinstance(part, Option) else [part] if isinstance(part, Term) else []
    return found


def at_most(among: Term) -> int | None:
    """The members that a set can ever have, where its term says so."""
    match among:
        case Const(mask):
            return mask
        case Binary(BinaryOp.INTERSECT, left, right):
            bounds = [bound for bound in (at_most(left), at_most(right)) if bound is not None]
            return bounds[0] & bounds[-1] if bounds else None
        case Binary(BinaryOp.EXCEPT, whole) | Over(OverOp.FILTER, among=whole):
            return at_most(whole)
    return None


def has_chance(game: Checked) -> bool:
    """Whether anything is shuffled, rolled or drawn at random."""
    return any(
        (isinstance(statement, Effect) and statement.chance)
        or any(part.declared.chance for term in terms_of(statement) for part in terms.parts(term))
        for statement in game.statements
    )


def has_secrets(game: Checked) -> bool:
    """Whether any pile, track or pick is kept from a seat."""
    options = [action.option for action in game.actions]
    options += [part for each in game.statements for part in vars(each).values() if isinstance(part, Option)]
    _, *zones = game.zones.values()
    return (
        not all(zone.face_up or zone.name == SPARE for zone in zones)
        or any(track.secret for track in game.tracks.values())
        or any(pick.var.secret for option in options for pick in option.picks)
    )


@lru_cache(maxsize=8)
def picked_by_position(game: Checked) -> frozenset[Zone]:
    """The zones whose cards some move names by their places."""
    parts = (part for statement in game.statements for term in terms_of(statement) for part in terms.parts(term))
    return frozenset(part.pile.zone for part in parts if isinstance(part, PartOf) and part.op is PartOp.AT)


def goals(rules: Checked) -> dict[str, str | int]:
    """For each `when A is at least B` of an ending: by A's name, B's name or number."""
    waiting = [
        line.parts[0] for rule in rules.merged.rules if rule.kind == "ending" for line in rule.lines if line.parts
    ]
    found: dict[str, str | int] = {}
    followed = set()
    for part in (inner for outer in waiting for inner in _alternatives(outer)):
        match part:
            case Name(key=key) if key in rules.values and key in rules.merged.definitions and key not in followed:
                followed.add(key)
                waiting.append(rules.merged.definitions[key].line.parts[1])
            case Phrase("at_least", (measured, goal)):
                name, target = _plain(measured), _plain(goal)
                if isinstance(name, str) and target is not None:
                    found.setdefault(name, target)
    return found


def _alternatives(part: Part) -> Iterator[Part]:
    if isinstance(part, Phrase) and part.form in ("and", "or"):
        for inner in part.parts:
            yield from _alternatives(inner)
    else:
        yield part


def _plain(part: Part) -> str | int | None:
    """`score`, `my score` and `highest of everyone's score` are all about the score."""
    match part:
        case Name():
            return part.key
        case Number():
            return part.value
        case Phrase("my" | "owned" | "highest", parts):
            return _plain(parts[-1])
    return None


def rivals(rules: Checked, seat: int) -> tuple[int, ...]:
    """The seats that win if this one gives up: the other side, where there is just one and all cannot win together."""
    sides = rules.sides
    named = (each.players for each in walk(rules.endings) if isinstance(each, Verdict))
    all_seats = (1 << rules.players) - 1
    if sides != 2 or any(each.declared is NowOp.EVERYONE.value or terms.known(each) == all_seats for each in named):
        return ()
    return tuple(other for other in range(rules.players) if other % sides != seat % sides)
