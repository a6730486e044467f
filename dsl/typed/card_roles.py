"""What the rules make of a designer's own cards: which numbers are prices, and where the cards are in use."""

from collections.abc import Iterator
from functools import lru_cache

from cardwright.dsl.records import node
from cardwright.dsl.syntax.tree import Name, Phrase
from cardwright.dsl.typed import build, queries, terms
from cardwright.dsl.typed.effects import Store
from cardwright.dsl.typed.nodes import Action, Body, Checked, Choose, Group, Let, Option, Pick, Value
from cardwright.dsl.typed.ops import BinaryOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Measure, Over, Pile, Spread, Stored, Term, Unary
from cardwright.dsl.typed.types import Track, Var, Zone


@node
class Price:
    """What a move charges for its first card, or tests of it."""

    amount: Value
    track: Track | None  # that it is paid from
    number: str | None  # the card's number that it is made of


@lru_cache(maxsize=8)
def has_own_cards(game: Checked) -> bool:
    """Whether the cards are more than their names: some come from a list or have a section."""
    return bool(game.deck.yielding or game.deck.numbers or game.bearers) or any(c.text for c in game.cards.values())


@lru_cache(maxsize=8)
def counted(game: Checked) -> tuple[str, ...]:
    """The cards' numbers that are worth showing: rules count with them or compare by them."""
    deck, used = game.deck, set(game.numbers)
    if unused := deck.numbers.keys() & set(deck.compared) - used:
        used |= unused if any(isinstance(p, Measure) and p.table == deck.strength for p in all_parts(game)) else set()
    return tuple(key for key in (*deck.numbers, *deck.attributes) if key in used and not game.unlisted(key))


@lru_cache(maxsize=8)
def in_numbers(game: Checked) -> frozenset[Track]:
    """The tracks on cards that some number of theirs is made of, as wounds are part of health."""
    parts = (part for number in game.numbers.values() for part in terms.parts(number.term))
    return frozenset(part.track for part in parts if isinstance(part, Stored) and part.track.owner == "card")


def shows(game: Checked, track: Track) -> bool:
    """Whether a track can be seen at all: by its own name, or through a card's number."""
    return not game.unlisted(track.name) or track in in_numbers(game)


@lru_cache(maxsize=8)
def prices(game: Checked) -> dict[Option, Price]:
    found = ((action.option, _price(game, action)) for action in game.actions if has_own_cards(game))
    return {option: price for option, price in found if price}


def price_of(game: Checked, option: Option) -> Price | None:
    """Also for an option that has been given further conditions since it was checked."""
    return _by_pick(game).get(option.picks[0]) if option.picks else None


@lru_cache(maxsize=8)
def _by_pick(game: Checked) -> dict[Pick, Price]:
    return {option.picks[0]: price for option, price in prices(game).items()}


def _price(game: Checked, action: Action) -> Price | None:
    option = action.option
    if not option.picks or option.picks[0].form != "one" or option.picks[0].var.type.kind != "cards":
        return None
    card = option.picks[0].var
    tested = ((amount, None) for each in option.conditions if not each.forbids for amount in _tested(each.term))
    for amount, track in (*charged(action.effect[:1], option.me, {}), *tested):
        number = _number_in(game, amount, card)
        if amount.free <= {option.me, card} and (number or (track and option.rule.ability)):
            return Price(Value("price", "number", amount, option.me, card, option.span), track, number)
    return None


def charged(body: Body, me: Var, lets: dict[Var, Term]) -> Iterator[tuple[Term, Track]]:
    """What is taken from the mover's own tracks whatever else happens."""
    for statement in body:
        match statement:
            case Let(var, term):
                lets[var] = build.substitute(term, lets)
            case Group():
                yield from charged(statement.body, me, lets)
            case Store(track, owner, Binary(BinaryOp.SUBTRACT, Stored(), amount)) if track.owner != "card":
                whose = owner and build.substitute(owner, lets)
                if whose is None or terms.is_read(
                    whose.of if track.owner == "team" and isinstance(whose, Spread) else whose, me
                ):
                    yield build.substitute(amount, lets), track


def _tested(condition: Term) -> Iterator[Term]:
    """The numbers that may be at most something which changes in play."""
    match condition:
        case Binary(BinaryOp.AND, left, right):
            yield from (*_tested(left), *_tested(right))
        case Unary(UnaryOp.NOT, Binary(BinaryOp.LESS, means, amount)) if not means.fixed:
            yield amount


def _number_in(game: Checked, amount: Term, card: Var) -> str | None:
    tables = [p.table for p in terms.parts(amount) if isinstance(p, Measure) and terms.is_read(p.of, card)]
    return next((key for key, table in game.deck.numbers.items() if table in tables), None)


@lru_cache(maxsize=8)
def priced_zones(game: Checked) -> dict[str, frozenset[Zone]]:
    """For each number that is a price: where the cards lie while it has yet to be paid."""
    found: dict[str, frozenset[Zone]] = {}
    for option, price in prices(game).items():
        if price.number:
            offer = option.picks[0].source or option.picks[0].pool
            found[price.number] = found.get(price.number, frozenset()).union(zones_of(offer) if offer else ())
    return found


@lru_cache(maxsize=8)
def zones_in_use(game: Checked) -> frozenset[Zone]:
    """Those whose cards are played, picked, counted with, have abilities there or lie on a card."""
    read = [term for option in options(game) for pick in option.picks for term in (pick.pool, pick.source) if term]
    for part in all_parts(game):
        if isinstance(part, Measure):
            read.append(part.of)
        elif isinstance(part, Over) and part.body.type.kind == "number" and part.among.type.kind == "cards":
            read.append(part.among)
    places = (rule.ability.place for rule in game.bearers if rule.ability and rule.kind not in ("enters", "leaves"))
    names = (place.parts[0] if isinstance(place, Phrase) else place for place in places)
    named = (game.zones[name.key] for name in names if isinstance(name, Name))
    on_cards = (zone for zone in game.zones.values() if zone.owner == "card")
    return frozenset((*named, *on_cards, *(zone for term in read for zone in zones_of(term))))


@lru_cache(maxsize=8)
def options(game: Checked) -> tuple[Option, ...]:
    """Every kind of move, and of choice."""
    asked = (option for each in game.statements if isinstance(each, Choose) for option in each.options)
    return (*(action.option for action in game.actions), *asked)


def all_parts(game: Checked) -> Iterator[Term]:
    every = {term for action in game.actions for term in action.option.terms}
    every |= {term for each in game.statements for term in queries.terms_of(each)}
    return (part for term in every for part in terms.parts(term))


@lru_cache(maxsize=8)
def dice_zones(game: Checked) -> frozenset[Zone]:
    """Those whose cards are taken to be dice, even by a seat that cannot see them."""
    dice = game.deck.dice
    starts = {zone: zone.at_first for zone in game.zones.values() if dice}
    return frozenset(zone for zone, start in starts.items() if dice == game.deck.all or (start and not start & ~dice))


def zones_of(term: Term) -> Iterator[Zone]:
    return (part.zone for part in terms.parts(term) if isinstance(part, Pile))
