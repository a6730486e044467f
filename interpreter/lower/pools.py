"""Where the cards of a pick can lie, and so whether its copies can ever be told apart."""

from collections.abc import Hashable, Iterator

from cardwright.dsl.typed import card_roles, terms
from cardwright.dsl.typed.nodes import Option, Pick
from cardwright.dsl.typed.ops import BinaryOp, OverOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Over, PartOf, Pile, Random, Term, Unary
from cardwright.dsl.typed.types import Var
from cardwright.interpreter.lower.layout import Layout


def piles_of(cards: Term) -> list[Term] | None:
    """Terms for whole piles, which hold all the cards between them; None if the term does not say where they are."""
    match cards:
        case Pile():
            return None if any(isinstance(part, Random) for part in terms.parts(cards)) else [cards]
        case Unary(UnaryOp.SOURCE):
            return [cards]
        case PartOf(pile=part) | Unary(UnaryOp.ONE, part) | Binary(BinaryOp.EXCEPT, part) | Random(part):
            return piles_of(part)
        case Over(OverOp.FILTER | OverOp.WITH_HIGHEST | OverOp.WITH_LOWEST, among=among):
            return piles_of(among)
        case Binary(BinaryOp.INTERSECT, left, right):
            return piles_of(left) or piles_of(right)
        case Binary(BinaryOp.UNION, left, right):
            first, second = piles_of(left), piles_of(right)
            return first and second and first + second
    return None


def piles_for(pick: Pick) -> list[Term] | None:
    where = pick.source or pick.pool
    return piles_of(where) if where else None


def one_pile(piles: list[Term] | None) -> Term | None:
    """The term, if they are certain to be no more than one pile."""
    match piles:
        case [Unary(UnaryOp.SOURCE, usual) as source]:
            return source if one_pile(piles_of(usual)) else None
        case [Pile(among=owners) as pile] if owners is None or owners.type.one or terms.exact(owners):
            return pile
    return None


class Pools:
    def __init__(self, layout: Layout) -> None:
        self.program, game = layout.program, layout.game
        self._doubled = sum(copies for copies in game.deck.by_name.values() if copies.bit_count() > 1)
        zones = [zone for zone in game.zones.values() if zone.owner == "card"]
        listed = (track for track in game.tracks.values() if card_roles.shows(game, track))
        tracks = [track for track in listed if not track.secret or track.owner in ("player", "team")]
        self._marked = bool(zones) or any(track.owner == "card" or track.type.kind == "cards" for track in tracks)
        # Whether what is on a card looks the same whatever a seat remembers.
        self._plain_marks = all(zone.face_up for zone in zones) and not any(
            track.owner == "card" and track.type.kind == "cards" for track in tracks
        )
        self._elsewhere = layout.plays_elsewhere
        self._contested = self._shared_verbs() if self._doubled else set()

    def tells_apart(self, option: Option, *, choice: bool) -> bool:
        """Whether two copies may ever be two choices. Where not, a name is enough, and the work is saved."""
        picks = [pick for pick in option.picks if self._copies(pick)]
        contested = not choice and option.verb in self._contested
        return any(contested or self._marked or not one_pile(piles_for(pick)) for pick in picks)

    def needs_knowledge(self, option: Option) -> bool:
        """Whether the copies that it tells apart may depend on what the chooser remembers."""
        found = [piles_for(pick) for pick in option.picks if pick.var.type.kind == "cards"]
        return not (self._plain_marks and all(self._in_sight(piles, option.me) for piles in found))

    def _copies(self, pick: Pick) -> int:
        if pick.var.type.kind != "cards" or pick.pool is None:
            return 0
        fixed = terms.known(pick.pool)
        return self._doubled if fixed is None else self._doubled & fixed

    def _shared_verbs(self) -> set[str]:
        """The verbs whose rules take copies of one card from different places."""
        places: dict[tuple[str, int], dict[Hashable, int]] = {}
        for option in (action.option for action in self.program.game.actions):
            for level, pick in enumerate(option.picks):
                pile = one_pile(piles_for(pick))
                key = shape(pile, option.me) if pile else pick
                by_place = places.setdefault((option.verb, level), {})
                by_place[key] = by_place.get(key, 0) | self._copies(pick)
        return {verb for (verb, _), by_place in places.items() if any(_overlaps(by_place))}

    def _in_sight(self, piles: list[Term] | None, me: Var) -> bool:
        return piles is not None and all(self._always_seen(pile, me) for pile in piles)

    def _always_seen(self, pile: Term, me: Var) -> bool:
        if isinstance(pile, Unary):
            return not self._elsewhere and self._in_sight(piles_of(pile.of), me)
        assert isinstance(pile, Pile)
        if pile.zone.owner == "player" and terms.is_read(pile.owners, me):
            eyes, first = self.program.tables["ALWAYS_SEEN"], self.program.first_zone[pile.zone]
            return all(eyes[first + at] >> at // pile.zone.size & 1 for at in range(self.program.piles(pile.zone)))
        return pile.zone.face_up and pile.zone.owner != "card"


def _overlaps(by_place: dict[Hashable, int]) -> Iterator[int]:
    earlier = 0
    for copies in by_place.values():
        yield earlier & copies
        earlier |= copies


def shape(term: Term, me: Var) -> Hashable:
    """The same for terms that differ only in which variable stands for `me`."""
    if terms.is_read(term, me):
        return "me"
    return (term.declared, terms.detail(term), *(shape(arg, me) for arg in term.args))
