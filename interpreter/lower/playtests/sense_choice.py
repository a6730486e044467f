"""What is worth telling the expert's network of a position, worked out from the rules alone."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial, reduce
from itertools import product
from typing import Literal

from cardwright.dsl.records import record
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.effects import Eliminate, MoveCards, Shuffle, SitOut
from cardwright.dsl.typed.nodes import Action, Checked, Let, walk
from cardwright.dsl.typed.ops import BinaryOp, NowOp, OverOp, PartOp, UnaryOp
from cardwright.dsl.typed.queries import terms_of
from cardwright.dsl.typed.terms import Choice, Match, Over, Pile, Term
from cardwright.dsl.typed.types import CARD, CONDITION, NUMBER, PLAYER, PLAYERS, Track, Var, Zone
from cardwright.interpreter.lower.foresight import has_at_most
from cardwright.interpreter.lower.playtests.heuristic import can_be_asked, goal

_MOST_SENSES = 128
_MOST_PILES = 10  # of one row
_LARGEST_TERM = 2_000  # parts

ME = Var("me", PLAYER, exact=True)
_RIVAL = Var("rival", PLAYER, exact=True)
_CARD = Var("card", CARD, exact=True)


@record
class Sense:
    term: Term  # over `ME`, unless it is shared
    close: bool = True  # a number is told finely, and cards by their groups as well as their kinds
    only: Literal["", "known", "count", "ours", "heights", "exact"] = ""  # see `_note` in senses.py


def senses_of(game: Checked) -> list[Sense]:
    """Each once, and the most telling first."""
    found: dict[Hashable, Sense] = {}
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


def _of_the_moment(game: Checked) -> Iterator[Sense]:
    yield from (Sense(build.now(op)) for op in (NowOp.DECIDER, NowOp.ACTIVE_PLAYER, NowOp.TURN_NUMBER))
    if game.phases:
        yield Sense(build.now(NowOp.ROUND_NUMBER))
    if any(isinstance(each, Eliminate) for each in game.statements):
        yield Sense(build.now(NowOp.EVERYONE))
    if aim := goal(game):
        seat, number = aim.standing
        mine = build.substitute(number, {seat: build.read(ME)})
        yield Sense(mine, only="exact" if aim.race else "")
        if game.sides > 1 and not game.teams and mine.free:
            others = build.binary(BinaryOp.EXCEPT, build.const((1 << game.players) - 1, PLAYERS), build.read(ME))
            best = build.over(OverOp.HIGHEST, _RIVAL, others, build.substitute(mine, {ME: build.read(_RIVAL)}))
            yield Sense(build.binary(BinaryOp.SUBTRACT, mine, best))
    yield from (Sense(part) for part in all_parts(game) if isinstance(part, terms.Streak))


def _of_tracks(game: Checked) -> Iterator[Sense]:
    for track in game.tracks.values():
        if track.row:
            piles = _each_pile(track.row) if track.type in (NUMBER, CONDITION) else ()
            yield from (Sense(_on_pile(track, pile)) for pile in piles)
        elif track.owner != "card":
            yield Sense(build.stored(track, None if track.owner == "shared" else build.read(ME)))


def _of_piles(game: Checked) -> Iterator[Sense]:
    _, *zones = game.zones.values()
    busy = _busy_zones(game)
    seen = {part.zone for sight in game.sights for part in terms.parts(sight.cards) if isinstance(part, Pile)}
    # What all know is not kept up in an imagined game, so it is only told where no shuffle would make it stale.
    stays_known, cycling = not _shuffles_in_play(game), _all_mine(game)
    for zone in zones:
        if zone.owner == "card":
            hosts = [each for each in zones if each.face_up and each.owner in ("player", "team") and each in busy]
            yield from (Sense(build.pile(zone, _pile(host)), close=False) for host in hosts)
            continue
        for pile in (build.some_piles(zone, which) for which in _each_pile(zone)):
            yield Sense(pile, close=False) if zone.face_up else Sense(pile, only="count")
        if zone.face_up or zone.owner == "shared":
            yield Sense(_pile(zone), close=zone in busy or zone.owner == "shared")
        elif (zone in busy or zone in seen) and not cycling:
            yield Sense(_pile(zone), only="ours" if game.players > 2 else "")
        else:
            yield Sense(_pile(zone), only="count")
        if zone.ordered and zone.face_up:
            yield Sense(build.part_of(PartOp.TOP, _pile(zone), build.number(1)))
        if zone.played_from and zone.owner == "player":
            yield Sense(_pile(zone), only="heights")
        if stays_known and zone.played_from and not zone.face_up:
            yield Sense(_pile(zone), only="known")
    yield from map(Sense, cycling)


def _of_trumps(game: Checked) -> Iterator[Sense]:
    """The cards in hand that count for more in a trick just now."""
    if contest := contest_of(game):
        hands = [zone for zone in game.zones.values() if zone.played_from and zone.owner == "player"]
        for hand, test in product(hands, favours_of(contest)):
            held = build.over(OverOp.FILTER, contest.var, _pile(hand), test)
            yield Sense(held, only="ours" if game.players > 2 else "")


def _of_values(game: Checked) -> Iterator[Sense]:
    """The numbers and conditions that the designer found worth a name."""
    for value in game.values.values():
        if value.term.type in (NUMBER, CONDITION) and can_be_asked(value.me, value.term) and _is_small(value.term):
            mine = build.substitute(value.term, {value.me: build.read(ME)})
            if ranking := mine.type.ranking:
                # Its lesser digits would drown the class, and what counts most is whose is best.
                yield Sense(build.binary(BinaryOp.DIVIDE, mine, build.number(ranking.unit // ranking.base)))
                everyone = build.const((1 << game.players) - 1, PLAYERS)
                theirs = build.substitute(mine, {ME: build.read(_RIVAL)})
                yield Sense(build.over(OverOp.WITH_HIGHEST, _RIVAL, everyone, theirs))
            else:
                yield Sense(mine)


def _of_combinations(game: Checked) -> Iterator[Sense]:
    """The combinations that the rules count. Where those are of a player's cards, the hand may yet join them."""
    named = {each.var: each.term for each in game.statements if isinstance(each, Let) and each.var.type.kind == "cards"}
    hands = [_pile(zone) for zone in game.zones.values() if zone.played_from and zone.owner == "player"]
    for part in all_parts(game):
        if isinstance(part, Match) and part.type == NUMBER and not part.type.ranking and not part.search.on_top:
            cards = build.substitute(build.substitute(part.cards, named), named)
            if seats := [each for each in cards.free if each.type == PLAYER]:
                mine = build.substitute(cards, {seats[0]: build.read(ME)})
                cards = reduce(partial(build.binary, BinaryOp.UNION), hands, mine)
            counted = replace(part, cards=cards)
            if counted.free <= {ME} and _is_small(counted):
                yield Sense(counted, close=False)


def _of_numbers(game: Checked) -> Iterator[Sense]:
    """The totals of the cards' numbers, as they stand in play."""
    numbers = [
        build.substitute(each.term, {each.card: build.read(_CARD)})
        for each in game.numbers.values()
        if each.term.free == {each.card} and each.term.type == NUMBER and _is_small(each.term)
    ]
    for track in game.tracks.values():
        if track.owner == "card" and track.type in (NUMBER, CONDITION):
            numbers.append(_as_number(track, _CARD))
    busy = _busy_zones(game)
    piles: list[Term] = [_pile(zone) for zone in game.zones.values() if zone in busy and zone.owner != "card"]
    for pile in _all_mine(game) or piles:
        yield from (Sense(build.over(OverOp.TOTAL, _CARD, pile, number), close=False) for number in numbers)


def _is_small(term: Term) -> bool:
    return has_at_most(term, _LARGEST_TERM)


def _pile(zone: Zone) -> Pile:
    return build.pile(zone, None if zone.owner == "shared" else build.read(ME))


def _each_pile(zone: Zone) -> Iterator[Term]:
    """The first piles of a row, one by one: the table's, or those of `ME`."""
    if zone.row and (piles := _pile(zone).which):
        for position in range(1, min(zone.size, _MOST_PILES) + 1):
            there = sum(1 << at for at, each in enumerate(zone.row.piles.numbers) if each == position)
            yield build.unary(UnaryOp.FIRST, build.binary(BinaryOp.INTERSECT, piles, build.const(there, piles.type)))


def _on_pile(track: Track, pile: Term) -> Term:
    each = Var("pile", pile.type, exact=True)
    return build.over(OverOp.TOTAL, each, pile, _as_number(track, each))


def _as_number(track: Track, owner: Var) -> Term:
    """A condition counts as 1 or 0."""
    held = build.stored(track, build.read(owner))
    return held if track.type == NUMBER else build.choice(held, build.number(1), build.number(0))


def _shuffles_in_play(game: Checked) -> bool:
    in_play = walk(game.turn + game.settling + tuple(each for action in game.actions for each in action.whole))
    return any(isinstance(each, Shuffle) for each in in_play)


def deals_afresh(game: Checked) -> bool:
    """Whether each round deals all cards anew, has standings to judge it by, and has no tricks."""
    lines = [each for phase in game.phases for each in walk(phase.body)]
    gathers = any(isinstance(each, MoveCards) and terms.known(each.cards) == game.deck.all for each in lines)
    return (
        gathers
        and any(isinstance(each, Shuffle) for each in lines)
        and goal(game) is not None
        and contest_of(game) is None
    )


def sits_out(action: Action) -> bool:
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


def all_parts(game: Checked) -> Iterator[Term]:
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


def contest_of(game: Checked) -> Over | None:
    """Where the rules find the best of the cards that the players have laid, as in a trick."""
    for part in all_parts(game):
        match part:
            case Over(OverOp.WITH_HIGHEST, card, Pile(zone), power) if zone.face_up and zone.owner == "player":
                if power.free == {card} and _is_small(power):
                    return part
    return None


def favours_of(contest: Over) -> list[Term]:
    """The conditions on a card that change its power, such as being of the suit led."""
    tests = (part.args[0] for part in terms.parts(contest.body) if isinstance(part, Choice))
    return [test for test in tests if test.free == {contest.var}]
