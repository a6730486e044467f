"""The code that tells the expert's network of a position. `sense_choice.py` chooses what there is to tell."""

from itertools import accumulate
from math import exp

from cardwright.dsl import limits
from cardwright.dsl.typed import build
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.terms import Const, Measure, Pile, Spread
from cardwright.dsl.typed.types import PLAYERS
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import slot
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.lower.code import bit
from cardwright.interpreter.lower.game import Lowering
from cardwright.interpreter.lower.playtests.batches import CERTAIN, lower_for_batches
from cardwright.interpreter.lower.playtests.sense_choice import (
    ME,
    Sense,
    all_parts,
    contest_of,
    deals_afresh,
    favours_of,
    senses_of,
    sits_out,
)

_KNOTS = 13
_EXACT_KNOTS = 41
_HEIGHTS = 5
_MOST_ROWS = 16_381  # a prime, so that rows which have to share are spread evenly
_MOST_GROUPS = 64
_BROAD = 8  # an attribute with no more values than this makes broad groups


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
        for sense in senses_of(game):
            with code.function(f"sense{len(owners)}"), code.binding({ME: bit(slot("sensing.seat"))}):
                features = _note(lowering, sense, len(tallies) + 3 * len(broad))
            owners.append(game.players if sense.term.free else 0)
            firsts.append(firsts[-1] + features)
        _lower_power(lowering)
    of_card: list[list[int]] = [[] for _ in game.deck.names]
    for tally, cards in enumerate(tallies):
        for card in members(cards):
            of_card[card].append(tally)
    fellows = [next((cards for cards in broad if cards >> card & 1), game.deck.all) for card in range(len(of_card))]
    piles = [at for at, (zone, _) in enumerate(program.zones) if zone.owner != "card"]
    benching = {action.option.span for action in game.actions if sits_out(action)}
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
        DEALS_AFRESH=int(deals_afresh(game)),
    )
    program.tables.update(
        SENSE_OWNERS=tuple(owners),
        SENSE_FEATURE=tuple(firsts),
        TALLY_START=(0, *accumulate(map(len, of_card))),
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
    code, contest, card = lowering.code, contest_of(lowering.game), ir.Local("card")
    trumps = contest is not None and len(favours_of(contest)) > 1
    lowering.program.constants.update(HAS_POWER=int(contest is not None), HAS_TRUMPS=int(trumps))
    with code.function("card_power", card):
        if contest is None:
            code.give(code.layout.lookup(lowering.game.deck.strength or (0,), card))
        else:
            with code.binding({contest.var: bit(card)}):
                code.give(lowering.expressions.value(contest.body))


def _stronger(strength: tuple[int, ...]) -> tuple[int, ...]:
    above = {level: sum(1 << card for card, each in enumerate(strength) if each > level) for level in set(strength)}
    return tuple(above[level] for level in strength)


def _seen_from(game: Checked, seat: int) -> list[int]:
    """By owner, and then by owner of a private input: how far that seat is to the left."""
    away = [(owner - seat) % game.players if owner < game.players else 0 for owner in range(codes.PRIVATE)]
    return [*away, *(each if each % game.sides == 0 else -1 for each in away)]


def _note(lowering: Lowering, sense: Sense, of_cards: int) -> int:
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
    code.do("note_number", value, int(sense.close))
    return 1 + _KNOTS * sense.close


def _kinds(game: Checked) -> list[int]:
    """The sets of cards that the rules treat alike, but for breaking ties: in many games, a suit is only that."""
    deck = game.deck
    masks, tables = set(game.bearers.values()), set[tuple[int, ...]]()
    for part in all_parts(game):
        match part:
            case Const(mask) if part.type.kind == "cards":
                masks.add(mask)
            case Spread(of, table) | Measure(of, table) if of.type.kind == "cards":
                first = deck.attributes.get(deck.compared[0]) if deck.compared and table == deck.strength else None
                tables.add(first.of_card if first else table)
            case Spread(table=table) if part.type.kind == "cards":
                masks.update(table)
    return deck.alike(masks, tables)


def _groups(game: Checked, kinds: list[int]) -> tuple[list[int], list[int]]:
    """The sets of several kinds that share a rank, a suit or a tag: the narrow ones, and the broad."""
    broad: dict[int, bool] = {}
    for attribute in game.deck.attributes.values():
        for cards in attribute.cards:
            within = [kind for kind in kinds if kind & cards] if len(broad) < _MOST_GROUPS else []
            if len(within) > 1 and sum(within) == cards:
                broad.setdefault(cards, len(attribute.labels) <= _BROAD)
    return [cards for cards in broad if not broad[cards]], [cards for cards in broad if broad[cards]]
