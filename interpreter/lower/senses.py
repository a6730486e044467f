"""What the expert's network is told of a position, worked out from the rules alone."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial, reduce
from itertools import islice, product
from math import exp
from typing import Literal

from cardwright.dsl import limits
from cardwright.dsl.records import record
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.effects import Eliminate, MoveCards, Shuffle, SitOut
from cardwright.dsl.typed.nodes import Action, Checked, Let, walk
from cardwright.dsl.typed.ops import BinaryOp, NowOp, OverOp, PartOp, UnaryOp
from cardwright.dsl.typed.queries import terms_of
from cardwright.dsl.typed.terms import Choice, Const, Match, Measure, Over, Pile, Spread, Term
from cardwright.dsl.typed.types import CARD, CONDITION, NUMBER, PLAYER, PLAYERS, Track, Var, Zone
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.lower.code import bit
from cardwright.interpreter.lower.counters import CERTAIN, lower_for_batches
from cardwright.interpreter.lower.game import Lowering
from cardwright.interpreter.lower.heuristic import can_be_asked, goal

_KNOTS = 13
_EXACT_KNOTS = 41
_HEIGHTS = 5
_PRIVATE = 16  # as in the kernel
_MOST_SENSES = 128
_MOST_ROWS = 16_381  # a prime, so that rows which have to share are spread evenly
_MOST_GROUPS = 64
_MOST_PILES = 10  # of one row
_BROAD = 8  # an attribute with no more values than this makes broad groups
_LARGEST_TERM = 2_000  # parts

_ME = Var("me", PLAYER, exact=True)
_RIVAL = Var("rival", PLAYER, exact=True)
_CARD = Var("card", CARD, exact=True)


@record
class _Sense:
    term: Term  # over `_ME`, unless it is shared
    close: bool = True  # a number is told finely, and cards by their groups as well as their kinds
    only: Literal["", "known", "count", "ours", "heights", "exact"] = ""  # see `_note`


def lower_for_learning(lowering: Lowering) -> None:
    """The caller holds the machine's lock."""
    lower_for_batches(lowering)
    lower_senses(lowering)


def lower_senses(lowering: Lowering) -> None:
    program, game, code = lowering.program, lowering.game, lowering.code
    if "SENSES" in program.function_tables:
        return
    with limits.room_to_nest():
        kinds = _kinds(game)
        narrow, broad = _groups(game, kinds)
        tallies = [*kinds, *narrow, *broad]
        owners: list[int] = []
        firsts = [1]  # feature 0 is always on
        counters = {
            "now.prompt": len(program.prompts),
            "now.last_verb": program.constants["VERBS"] + 1,
            "now.phase": len(game.phases),
        }
        for name, values in counters.items():
            with code.function(f"sense{len(owners)}"), code.when(ir.Const(int(values > 1))):
                code.do("note_one_of", ir.op("add", slot(name), 1))
            owners.append(0)
            firsts.append(firsts[-1] + values + 1)
        for sense in _senses(game):
            with code.function(f"sense{len(owners)}"), code.binding({_ME: bit(slot("sensing.seat"))}):
                features = _note(lowering, sense, len(tallies) + 3 * len(broad))
            owners.append(game.players if sense.term.free else 0)
            firsts.append(firsts[-1] + features)
        _lower_power(lowering)
    of_card: list[list[int]] = [[] for _ in game.deck.names]
    for tally, cards in enumerate(tallies):
        for card in members(cards):
            of_card[card].append(tally)
    starts = [0]
    for each in of_card:
        starts.append(starts[-1] + len(each))
    fellows = [next((cards for cards in broad if cards >> card & 1), game.deck.all) for card in range(len(of_card))]
    piles = [at for at, (zone, _) in enumerate(program.zones) if zone.owner != "card"]
    benching = {action.option.span for action in game.actions if _sits_out(action)}
    program.function_tables["SENSES"] = [f"sense{at}" for at in range(len(owners))]
    program.constants.update(
        SENSE_COUNT=len(owners),
        TALLIES=len(tallies),
        BROAD_TALLIES=len(tallies) - len(broad),
        KNOTS=_KNOTS,
        EXACT_KNOTS=_EXACT_KNOTS,
        HEIGHTS=_HEIGHTS,
        NET_ROWS=min(firsts[-1] * game.players, _MOST_ROWS),
        PILE_COUNT=len(piles),
        DEALS_AFRESH=int(_deals_afresh(game)),
    )
    program.tables.update(
        SENSE_OWNERS=tuple(owners),
        SENSE_FEATURE=tuple(firsts),
        TALLY_START=tuple(starts),
        TALLIES_OF=tuple(tally for each in of_card for tally in each) or (0,),
        SEAT_FROM=tuple(away for seat in range(game.players) for away in _seen_from(game, seat)),
        LOGISTIC=tuple(round(CERTAIN / (1 + exp(8 - at / 16))) for at in range(257)),
        FELLOWS=tuple(fellows) or (0,),
        STRONGER=_stronger(game.deck.strength) or (0,),
        BENCHES=tuple(int(option.span in benching) for option in program.options) or (0,),
        PILES=tuple(piles),
        PILE_ZONE=tuple(at - pile + program.first_zone[program.zones[pile][0]] for at, pile in enumerate(piles)),
    )


def _lower_power(lowering: Lowering) -> None:
    code, contest, card = lowering.code, _contest(lowering.game), ir.Local("card")
    trumps = contest is not None and len(_favours(contest)) > 1
    lowering.program.constants.update(HAS_POWER=int(contest is not None), HAS_TRUMPS=int(trumps))
    with code.function("card_power", card):
        if contest is None:
            code.give(code.layout.lookup(lowering.game.deck.strength or (0,), card))
        else:
            with code.binding({contest.var: bit(card)}):
                code.give(lowering.expressions.value(contest.body))


def _contest(game: Checked) -> Over | None:
    """Where the rules find the best of the cards that the players have laid, as in a trick."""
    for part in _all_parts(game):
        match part:
            case Over(OverOp.WITH_HIGHEST, card, Pile(zone), power) if zone.face_up and zone.owner == "player":
                if power.free == {card} and _is_small(power):
                    return part
    return None


def _favours(contest: Over) -> list[Term]:
    """The conditions on a card that change its power, such as being of the suit led."""
    tests = (part.args[0] for part in terms.parts(contest.body) if isinstance(part, Choice))
    return [test for test in tests if test.free == {contest.var}]


def _stronger(strength: tuple[int, ...]) -> tuple[int, ...]:
    above = {level: sum(1 << card for card, each in enumerate(strength) if each > level) for level in set(strength)}
    return tuple(above[level] for level in strength)


def _seen_from(game: Checked, seat: int) -> list[int]:
    """By owner, and then by owner of a private input: how far that seat is to the left."""
    away = [(owner - seat) % game.players if owner < game.players else 0 for owner in range(_PRIVATE)]
    return [*away, *(each if each % game.sides == 0 else -1 for each in away)]


def _note(lowering: Lowering, sense: _Sense, of_cards: int) -> int:
    """Write the call that notes a sense, and give the number of its features.

    Of a pile, "known" is how many of its cards all can place, and "ours" has rivals know no more than its size.
    """
    code, type, value = lowering.code, sense.term.type, lowering.expressions.value(sense.term)
    if sense.only == "known":
        known = ir.op("and", value, slot("KNOWN", lowering.game.players))
        code.do("note_number", ir.op("count", known), 0)
        return 1
    if sense.only == "heights":
        assert isinstance(sense.term, Pile)
        everyone = build.pile(sense.term.zone, build.const((1 << lowering.game.players) - 1, PLAYERS))
        code.do("note_heights", value, lowering.expressions.value(everyone))
        return _HEIGHTS**2
    if sense.only == "exact":
        code.do("note_exactly", value)
        return 1 + _KNOTS + _EXACT_KNOTS
    if sense.only == "count":
        code.do("note_number", ir.op("count", value), 0)
        return 1
    match type.kind:
        case "condition":
            with code.when(value):
                code.do("note_one_of", 0)
            return 1
        case "players":
            code.do("note_seats", value, int(bool(sense.term.free)))
            return lowering.game.players
        case "values":
            code.do("note_members", value)
            return len(type.attribute.labels) + 1 if type.attribute else 1
        case "cards":
            code.do("note_cards", value, int(sense.close), int(sense.only == "ours"))
            return 1 + _KNOTS + of_cards
    code.out.append(ir.Do(call("note_number", value, int(sense.close))))
    return 1 + _KNOTS * sense.close


def _senses(game: Checked) -> list[_Sense]:
    """Each once, and the most telling first."""
    found: dict[Hashable, _Sense] = {}
    for sense in (
        *_of_the_moment(game),
        *_of_tracks(game),
        *_of_piles(game),
        *_of_trumps(game),
        *_of_values(game),
        *_of_combinations(game),
        *_of_numbers(game),
    ):
        if len(found) == _MOST_SENSES:
            break
        if not sense.term.fixed and sense.term.type.kind != "either":
            found.setdefault((_shape(sense.term), sense.only.removeprefix("exact")), sense)
    return list(found.values())


def _shape(term: Term) -> Hashable:
    detail = terms.detail(term)
    return term.declared, None if isinstance(detail, Var) else detail, tuple(map(_shape, term.args))


def _of_the_moment(game: Checked) -> Iterator[_Sense]:
    yield from (_Sense(build.now(op)) for op in (NowOp.DECIDER, NowOp.ACTIVE_PLAYER, NowOp.TURN_NUMBER))
    if game.phases:
        yield _Sense(build.now(NowOp.ROUND_NUMBER))
    if any(isinstance(each, Eliminate) for each in game.statements):
        yield _Sense(build.now(NowOp.EVERYONE))
    if aim := goal(game):
        seat, number = aim.standing
        mine = build.substitute(number, {seat: build.read(_ME)})
        yield _Sense(mine, only="exact" if aim.race else "")
        if game.sides > 1 and not game.teams and mine.free:
            others = build.binary(BinaryOp.EXCEPT, build.const((1 << game.players) - 1, PLAYERS), build.read(_ME))
            best = build.over(OverOp.HIGHEST, _RIVAL, others, build.substitute(mine, {_ME: build.read(_RIVAL)}))
            yield _Sense(build.binary(BinaryOp.SUBTRACT, mine, best))
    yield from (_Sense(part) for part in _all_parts(game) if isinstance(part, terms.Streak))


def _of_tracks(game: Checked) -> Iterator[_Sense]:
    for track in game.tracks.values():
        if track.row:
            piles = _each_pile(track.row) if track.type in (NUMBER, CONDITION) else ()
            yield from (_Sense(_on_pile(track, pile)) for pile in piles)
        elif track.owner != "card":
            yield _Sense(build.stored(track, None if track.owner == "shared" else build.read(_ME)))


def _of_piles(game: Checked) -> Iterator[_Sense]:
    _, *zones = game.zones.values()
    busy = _busy_zones(game)
    seen = {part.zone for sight in game.sights for part in terms.parts(sight.cards) if isinstance(part, Pile)}
    # What all know is not kept up in an imagined game, so it is only told where no shuffle would make it stale.
    stays_known, cycling = not _shuffles_in_play(game), _all_mine(game)
    for zone in zones:
        if zone.owner == "card":
            hosts = [each for each in zones if each.face_up and each.owner in ("player", "team") and each in busy]
            yield from (_Sense(build.pile(zone, _pile(host)), close=False) for host in hosts)
            continue
        for pile in (build.some_piles(zone, which) for which in _each_pile(zone)):
            yield _Sense(pile, close=False) if zone.face_up else _Sense(pile, only="count")
        if zone.face_up or zone.owner == "shared":
            yield _Sense(_pile(zone), close=zone in busy or zone.owner == "shared")
        elif (zone in busy or zone in seen) and not cycling:
            yield _Sense(_pile(zone), only="ours" if game.players > 2 else "")
        else:
            yield _Sense(_pile(zone), only="count")
        if zone.ordered and zone.face_up:
            yield _Sense(build.part_of(PartOp.TOP, _pile(zone), build.number(1)))
        if zone.played_from and zone.owner == "player":
            yield _Sense(_pile(zone), only="heights")
        if stays_known and zone.played_from and not zone.face_up:
            yield _Sense(_pile(zone), only="known")
    yield from map(_Sense, cycling)


def _of_trumps(game: Checked) -> Iterator[_Sense]:
    """The cards in hand that count for more in a trick just now."""
    if contest := _contest(game):
        hands = [zone for zone in game.zones.values() if zone.played_from and zone.owner == "player"]
        for hand, test in product(hands, _favours(contest)):
            held = build.over(OverOp.FILTER, contest.var, _pile(hand), test)
            yield _Sense(held, only="ours" if game.players > 2 else "")


def _of_values(game: Checked) -> Iterator[_Sense]:
    """The numbers and conditions that the designer found worth a name."""
    for value in game.values.values():
        if value.term.type in (NUMBER, CONDITION) and can_be_asked(value.me, value.term) and _is_small(value.term):
            mine = build.substitute(value.term, {value.me: build.read(_ME)})
            if ranking := mine.type.ranking:
                # Its lesser digits would drown the class, and what counts most is whose is best.
                yield _Sense(build.binary(BinaryOp.DIVIDE, mine, build.number(ranking.unit // ranking.base)))
                everyone = build.const((1 << game.players) - 1, PLAYERS)
                theirs = build.substitute(mine, {_ME: build.read(_RIVAL)})
                yield _Sense(build.over(OverOp.WITH_HIGHEST, _RIVAL, everyone, theirs))
            else:
                yield _Sense(mine)


def _of_combinations(game: Checked) -> Iterator[_Sense]:
    """The combinations that the rules count. Where those are of a player's cards, the hand may yet join them."""
    named = {each.var: each.term for each in game.statements if isinstance(each, Let) and each.var.type.kind == "cards"}
    hands = [_pile(zone) for zone in game.zones.values() if zone.played_from and zone.owner == "player"]
    for part in _all_parts(game):
        if isinstance(part, Match) and part.type == NUMBER and not part.type.ranking and not part.search.on_top:
            cards = build.substitute(build.substitute(part.cards, named), named)
            if seats := [each for each in cards.free if each.type == PLAYER]:
                mine = build.substitute(cards, {seats[0]: build.read(_ME)})
                cards = reduce(partial(build.binary, BinaryOp.UNION), hands, mine)
            counted = replace(part, cards=cards)
            if counted.free <= {_ME} and _is_small(counted):
                yield _Sense(counted, close=False)


def _of_numbers(game: Checked) -> Iterator[_Sense]:
    """The totals of the cards' numbers, as they stand in play."""
    numbers = [
        build.substitute(each.term, {each.card: build.read(_CARD)})
        for each in game.numbers.values()
        if each.term.free == {each.card} and each.term.type == NUMBER and _is_small(each.term)
    ]
    for track in game.tracks.values():
        if track.owner == "card" and track.type in (NUMBER, CONDITION):
            held = build.stored(track, build.read(_CARD))
            numbers.append(held if track.type == NUMBER else build.choice(held, build.number(1), build.number(0)))
    busy = _busy_zones(game)
    piles: list[Term] = [_pile(zone) for zone in game.zones.values() if zone in busy and zone.owner != "card"]
    for pile in _all_mine(game) or piles:
        yield from (_Sense(build.over(OverOp.TOTAL, _CARD, pile, number), close=False) for number in numbers)


def _is_small(term: Term) -> bool:
    return next(islice(terms.parts(term), _LARGEST_TERM, None), None) is None


def _pile(zone: Zone) -> Pile:
    return build.pile(zone, None if zone.owner == "shared" else build.read(_ME))


def _each_pile(zone: Zone) -> Iterator[Term]:
    """The first piles of a row, one by one: the table's, or those of `_ME`."""
    if zone.row and (piles := _pile(zone).which):
        for position in range(1, min(zone.size, _MOST_PILES) + 1):
            there = sum(1 << at for at, each in enumerate(zone.row.piles.numbers) if each == position)
            yield build.unary(UnaryOp.FIRST, build.binary(BinaryOp.INTERSECT, piles, build.const(there, piles.type)))


def _on_pile(track: Track, pile: Term) -> Term:
    each = Var("pile", pile.type, exact=True)
    held = build.stored(track, build.read(each))
    number = held if track.type == NUMBER else build.choice(held, build.number(1), build.number(0))
    return build.over(OverOp.TOTAL, each, pile, number)


def _shuffles_in_play(game: Checked) -> bool:
    in_play = walk(game.turn + game.settling + tuple(each for action in game.actions for each in action.whole))
    return any(isinstance(each, Shuffle) for each in in_play)


def _deals_afresh(game: Checked) -> bool:
    lines = [each for phase in game.phases for each in walk(phase.body)]
    gathers = any(isinstance(each, MoveCards) and terms.known(each.cards) == game.deck.all for each in lines)
    return (
        gathers
        and any(isinstance(each, Shuffle) for each in lines)
        and goal(game) is not None
        and _contest(game) is None
    )


def _sits_out(action: Action) -> bool:
    return any(isinstance(each, SitOut) and not each.back for each in walk(action.effect))


def _all_mine(game: Checked) -> list[Term]:
    """Where each player has a deck that comes round again, what counts is the cards that they own, anywhere."""
    zones = [zone for zone in game.zones.values() if zone.owner == "player"]
    decks = any(zone.ordered and not zone.face_up and not zone.played_from for zone in zones)
    if not decks or not _shuffles_in_play(game):
        return []
    piles: list[Term] = list(map(_pile, zones))
    return [reduce(partial(build.binary, BinaryOp.UNION), piles)]


def _busy_zones(game: Checked) -> set[Zone]:
    """Those that the actions pick their cards from."""
    pools = (pick.pool for action in game.actions for pick in action.option.picks if pick.pool is not None)
    picked = {part.zone for pool in pools for part in terms.parts(pool) if isinstance(part, Pile)}
    return picked | {zone for zone in game.zones.values() if zone.played_from}


def _all_parts(game: Checked) -> Iterator[Term]:
    """Every term that play depends on, and all that is in it."""
    waiting = [term for statement in game.statements for term in terms_of(statement)]
    waiting += [term for action in game.actions for term in action.option.terms]
    waiting += [game.values["payoff"].term] if "payoff" in game.values else []
    seen: set[Term] = set()
    while waiting:
        if (term := waiting.pop()) not in seen:
            seen.add(term)
            waiting += term.args
            yield term


def _kinds(game: Checked) -> list[int]:
    """The sets of cards that the rules treat alike, but for breaking ties: in many games, a suit is only that."""
    deck = game.deck
    masks, tables = set(game.bearers.values()), set[tuple[int, ...]]()
    for part in _all_parts(game):
        match part:
            case Const(mask) if part.type.kind == "cards":
                masks.add(mask)
            case Spread(of, table) | Measure(of, table) if of.type.kind == "cards":
                first = deck.attributes.get(deck.compared[0]) if deck.compared and table == deck.strength else None
                tables.add(first.of_card if first else table)
            case Spread(table=table) if part.type.kind == "cards":
                masks.update(table)
    kinds: dict[Hashable, int] = {}
    for copies in deck.by_name.values():
        card = copies.bit_length() - 1
        look = tuple(bool(mask & copies) for mask in masks), tuple(table[card] for table in tables)
        kinds[look] = kinds.get(look, 0) | copies
    return list(kinds.values())


def _groups(game: Checked, kinds: list[int]) -> tuple[list[int], list[int]]:
    """The sets of several kinds that share a rank, a suit or a tag: the narrow ones, and the broad."""
    broad: dict[int, bool] = {}
    for attribute in game.deck.attributes.values():
        for cards in attribute.cards:
            within = [kind for kind in kinds if kind & cards] if len(broad) < _MOST_GROUPS else []
            if len(within) > 1 and sum(within) == cards:
                broad.setdefault(cards, len(attribute.labels) <= _BROAD)
    return [cards for cards in broad if not broad[cards]], [cards for cards in broad if broad[cards]]
