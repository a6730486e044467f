"""From a tally to the figures of a report."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from cardwright.dsl.lint.card_texts import with_idle_text
from cardwright.dsl.spelling import fold
from cardwright.interpreter.game import Game
from cardwright.playtest.batch import swings_by_kind
from cardwright.playtest.lab import stats
from cardwright.playtest.lab.measures.blind_spots import underrated
from cardwright.playtest.lab.report import (
    About,
    Count,
    Failure,
    Fairness,
    Ladder,
    Lead,
    PayoffGap,
    Playtest,
    RuleStatus,
    RuleUse,
    Swing,
)
from cardwright.playtest.runs.orders import Order
from cardwright.playtest.runs.solo import payoff_is
from cardwright.playtest.tally import SWING_SCALE, Leads, Result, RuleCounts, Tally

NEARLY_ALWAYS = 0.9
FEW_PLAYS = 10  # a swing seen less often is not ranked

# Widens a gap for what its games have in common, given what each game adds to it.
Allowance = Callable[[stats.Gap, Callable[[Result], float | None]], stats.Gap]


def summary(order: Order, tally: Tally, ladder: Ladder | None, interrupted: bool) -> Playtest:
    """The report without its findings."""
    game, games = order.version.game, tally.games
    others = {"tie": tally.ties, "everyone loses": tally.shared_losses, "unfinished": tally.unfinished}
    endings = sorted(tally.endings.items(), key=lambda ending: (-ending[1], ending[0]))
    return Playtest(
        schema_version=1,
        report="playtest",
        games=games,
        decisions=tally.decisions,
        simulations=tally.simulations,
        wins=wins(game, tally),
        ties=tally.ties,
        unfinished=tally.unfinished,
        won=tally.won,
        shared_losses=tally.shared_losses,
        faulted=tally.faulted,
        interrupted=interrupted,
        game=about(order, tally),
        findings=[],
        caveat=caveat(order),
        win_rates=[stats.rate(count, games) for count in wins(game, tally)],
        other_results=_counts([*others.items(), ("a rule failed", tally.faulted)], games),
        fairness=fairness(game, tally),
        payoffs=[stats.mean(sums) for sums in tally.payoffs],
        endings=_counts(endings, games),
        faults=failures(tally),
        length=stats.mean(tally.length),
        shortest=min(tally.lengths, default=None),
        longest=max(tally.lengths, default=None),
        turns=stats.mean(tally.turns),
        choices=stats.mean(tally.choices),
        choices_a_turn=stats.ratio(tally.choices_a_turn, tally.turns.count),
        lead=lead(*tally.lead) if tally.lead else None,
        sampled=tally.sampled,
        rules=[_use(title, tally.rules.get(title), tally.sampled) for title in game.titles if tally.sampled],
        swings=_swings(game, tally),
        ladder=ladder,
        payoff_gap=payoff_gap(game, tally),
        underrated=underrated(game.rules),
    )


def about(order: Order, tally: Tally | None = None) -> About:
    game, variant = order.version.game, order.version.variant
    found = About(
        title=game.title,
        players=game.players,
        teams=game.rules.teams,
        settings=dict(variant.settings),
        without=list(variant.without),
        seats=[str(seat) for seat in order.seats],
        seed=order.seed,
        payoff_is=payoff_is(game.rules),
        idle_texts=[game.rules.cards[key].name for key in with_idle_text(game.rules)],
    )
    if tally and order.has_experts:
        return replace(found, lessons=1, games_as_bots=tally.games - tally.expert_games)
    return found


def caveat(order: Order, lessons: int = 0) -> str:
    who = "bots" if order.has_bots else "bots that move at random"
    allowing = f" They allow for the luck of learning, as each version was learnt {lessons} times." * (lessons > 1)
    return (
        f"These are {who}, not people: the figures are of their games, and other players' may differ. "
        "Print the game to try it with people. "
        f"Figures in brackets are 95% intervals.{allowing}"
    )


def wins(game: Game, tally: Tally) -> list[int]:
    return list(tally.wins) or [0] * game.players


def has_ended(result: Result) -> bool:
    return result.kind not in ("unfinished", "fault")


def is_decided(tally: Tally) -> bool:
    """Whether enough games had a winner for a version to be called fair."""
    return 2 * tally.won >= tally.games


def is_shared(game: Game, tally: Tally) -> bool:
    """Whether the table won or lost as one, in every game that was won or lost."""
    together = all(count == tally.won for count in tally.wins) and tally.won + tally.shared_losses > 0
    return game.rules.sides == 1 or together


def fairness(game: Game, tally: Tally, allow: Allowance = lambda gap, _: gap) -> Fairness | None:
    if not tally.won or is_shared(game, tally):
        return None
    ranked = sorted(range(game.rules.sides), key=lambda side: -tally.wins[side])
    gap = allow(win_gap(tally, ranked[0], ranked[-1]), partial(edge_in_wins, ranked[0], ranked[-1]))
    return Fairness(ranked[0], ranked[-1], *_judged(gap, stats.SLIGHT, len(ranked) * (len(ranked) - 1) // 2))


def win_gap(counted: Tally | Playtest, side: int, rival: int) -> stats.Gap:
    ours, theirs = counted.wins[side], counted.wins[rival]
    # The fewest games that both can have won: exact with one winner or one loser, and else it widens the interval.
    both = max(0, ours + theirs - counted.won)
    return stats.paired_counts(ours - both, theirs - both, counted.games)


def edge_in_wins(side: int, rival: int, result: Result) -> float:
    return (side in result.winners) - (rival in result.winners)


def edge_in_payoffs(seat: int, rival: int, result: Result) -> float | None:
    return result.payoffs[seat] - result.payoffs[rival] if result.payoffs else None


def payoff_gap(game: Game, tally: Tally, allow: Allowance = lambda gap, _: gap) -> PayoffGap | None:
    """None unless some seats are paid differently from others."""
    paid, sides = tally.payoffs, game.rules.sides
    if not paid or not paid[0].count or (is_shared(game, tally) and len(set(paid)) == 1):
        return None
    as_teams = all(each == paid[seat % sides] for seat, each in enumerate(paid))
    ranked = sorted(range(sides if as_teams else game.players), key=lambda seat: -paid[seat].total)
    gap = stats.apart(stats.mean(paid[ranked[-1]]), stats.mean(paid[ranked[0]]))
    gap = allow(gap, partial(edge_in_payoffs, ranked[0], ranked[-1]))
    pairs = len(ranked) * (len(ranked) - 1) // 2
    return PayoffGap(ranked[0], ranked[-1], *_judged(gap, stats.SLIGHT * gap.spread, pairs))


def _judged(gap: stats.Gap, slight: float, pairs: int) -> tuple[stats.Estimate, bool, int, float]:
    p_value = min(1.0, gap.p_value * pairs)
    clear = p_value < stats.ALPHA
    return gap.estimate, clear, 0 if clear else stats.more_needed(gap, slight, pairs), p_value


def failures(tally: Tally) -> list[Failure]:
    faults = sorted(tally.faults.values(), key=lambda fault: (-fault.count, fault.first_game))
    return [
        Failure(each.rule, said.file, said.line, said.code, said.message, each.count, each.first_game)
        for each in faults
        for said in [each.diagnostic]
    ]


def lead(measure: str, leads: Leads) -> Lead:
    return Lead(measure, stats.mean(leads.changes), stats.rate(leads.comebacks, leads.decided))


def _counts(counts: Sequence[tuple[str, int]], games: int) -> list[Count]:
    return [Count(name, count, stats.rate(count, games)) for name, count in counts]


def _use(title: str, counts: RuleCounts | None, games: int) -> RuleUse:
    if counts is None:
        return RuleUse(title, "not measured", False, 0, 0, stats.NOTHING, 0, 0, stats.NOTHING)
    taken = stats.share(counts.taken)
    status: RuleStatus = "used"
    if not (counts.chosen or counts.fired or counts.barred):
        status = (
            "never chosen" if counts.possible else "never applied" if counts.fires or counts.bars else "never possible"
        )
    elif (taken.value or 0) >= NEARLY_ALWAYS and (taken.low or 0) > 0.5:
        status = "nearly always taken"
    used = stats.rate(max(counts.games_chosen, counts.games_fired, counts.games_barred), games)
    is_choice = counts.offers and (not counts.fires or counts.taken.bottom > 0)
    return RuleUse(title, status, is_choice, counts.possible, counts.chosen, taken, counts.fired, counts.barred, used)


def _swings(game: Game, tally: Tally) -> list[Swing]:
    found = [
        Swing(rule, card, stats.mean(sums, SWING_SCALE), named.name if named else "")
        for (rule, card), sums in swings_by_kind(game, tally).items()
        if sums.count
        for named in [game.rules.cards.get(fold(card))]
    ]
    return sorted(found, key=lambda each: (each.swing.n < FEW_PLAYS, -(each.swing.value or 0), each.rule, each.card))
