"""What weighing the cards needs of a game (see kernel/batch/worth.py)."""

from cardwright.dsl import limits
from cardwright.dsl.typed import build, card_sources
from cardwright.dsl.typed.card_sources import Sale
from cardwright.dsl.typed.deck import members
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import slot
from cardwright.interpreter.lower.code import bit
from cardwright.interpreter.lower.game import Lowering
from cardwright.interpreter.lower.playtests.batches import lower_for_batches


def lower_for_worth(lowering: Lowering) -> None:
    """The caller holds the machine's lock."""
    program, game = lowering.program, lowering.game
    lower_for_batches(lowering)
    if "LOANS" in program.function_tables:
        return
    with limits.room_to_nest():
        sales, drafts, groups = card_sources.sales(game), card_sources.drafts(game), card_sources.alike(game)
        program.function_tables["FOR_SALE"] = [_for_sale(lowering, at, sale) for at, sale in enumerate(sales)]
        program.function_tables["LOANS"] = [_loan(lowering, at, sale) for at, sale in enumerate(sales)]
    # By their first picks, since an option may have been given further conditions.
    sale_of = {sale.option.picks[0]: at + 1 for at, sale in enumerate(sales)}
    drafted = {option.picks[0] for option in drafts}
    firsts = [option.picks[0] if option.picks else None for option in program.options]
    group_of = {card: at for at, cards in enumerate(groups) for card in members(cards)}
    program.constants.update(GROUPS_WEIGHED=len(groups), SALES=len(sales), BUILDS_DECKS=int(bool(sales or drafts)))
    program.tables.update(
        GROUP_OF=tuple(group_of[card] for card in range(len(group_of))) or (0,),
        ALIKE_CARDS=groups or (0,),
        IS_DRAFT=tuple(int(pick in drafted) for pick in firsts),
        SALE_OF=tuple(sale_of.get(pick, 0) if pick else 0 for pick in firsts),
        SHELF=tuple(program.first_zone[sale.shelves[0]] for sale in sales) or (0,),
    )


def _for_sale(lowering: Lowering, at: int, sale: Sale) -> str:
    with lowering.code.function(f"for_sale{at}", mask=True):
        zones = (zone for zone in lowering.game.zones.values() if zone in sale.stores)
        lowering.code.give(lowering.expressions.cards_in([build.pile(zone, None) for zone in zones]))
    return f"for_sale{at}"


def _loan(lowering: Lowering, at: int, sale: Sale) -> str:
    code, expressions, seat = lowering.code, lowering.expressions, slot("now.player")
    known = {sale.option.me: bit(seat), sale.option.picks[0].var: bit(slot("work.card"))}
    with code.function(f"loan{at}"), code.binding(known):
        for amount, track in [(code.fresh(expressions.value(amount)), track) for amount, track in sale.charges]:
            place = expressions.track(track, bit(ir.op("mod", seat, lowering.program.owners(track))))
            code.set(place, ir.op("add", place, amount))
    return f"loan{at}"
