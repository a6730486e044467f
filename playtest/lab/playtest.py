"""A whole playtest: the bots' games, the ladder, the experts' games and the findings."""

from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Literal

from cardwright.interpreter.runtime.engines import runs_as_python
from cardwright.playtest.lab.findings.experts import FEWEST_GAMES
from cardwright.playtest.lab.findings.playtest import mostly_failed, remarks
from cardwright.playtest.lab.findings.remarks import as_findings
from cardwright.playtest.lab.measures import card_rows, ladder
from cardwright.playtest.lab.measures.estimates import is_shared, summary
from cardwright.playtest.lab.measures.lesson_groups import is_short
from cardwright.playtest.lab.report import Absence, Experts, Ladder, Playtest
from cardwright.playtest.runs.ahead import Ahead
from cardwright.playtest.runs.orders import Order, is_endless
from cardwright.playtest.runs.runner import Runner, learn_ahead, learn_for, play_all
from cardwright.playtest.runs.watcher import Uncounted, Watcher
from cardwright.playtest.slices import Sliced
from cardwright.playtest.tally import Tally
from cardwright.playtest.worth.measure import measure, unmeasured

Invited = Literal["never", "if worth the wait", "always"]

_FIRST_GAMES = 200  # of a longer run, from which it gives first results


def playtest(
    order: Order,
    runner: Runner,
    watcher: Watcher,
    *,
    with_ladder: bool,
    pilot: bool = False,
    experts: Invited = "never",
) -> Sliced[Playtest]:
    """With `pilot`, a game that random players cannot finish is reported as they played it, without the bots."""
    if pilot and is_endless((yield from play_all(runner, [order.pilot()], Uncounted(watcher)))[0]):
        order, with_ladder, experts = replace(order, seats=order.pilot().seats), False, "never"
    order = replace(order, short_lesson=is_short(order.games)) if experts != "never" else order
    with closing(Ahead()) as ahead:
        return (yield from _play(order, _Lab(runner, watcher, ahead), with_ladder, experts))


def _play(order: Order, lab: "_Lab", with_ladder: bool, experts: Invited) -> Sliced[Playtest]:
    runner, watcher, joining = lab.runner, lab.watcher, will_join(order, experts)
    learn_ahead([_for_experts(order)] if joining else [], lab.ahead, runner.jobs)
    foreseen = _games(ladder.ladder_orders(order, shared=False)) if with_ladder else 0
    watcher.expect(order.games + foreseen)
    tally = yield from lab.play_main(order, telling=joining)
    shared, climbed = is_shared(order.version.game, tally), None
    if with_ladder and tally.games == order.games and tally.length.count:
        watcher.expect(_games(ladder.ladder_orders(order, shared)) - foreseen)
        climbed = yield from lab.climb(order, shared, ladder.EXPERTS if tally.expert_games else ladder.BOTS)
    report = summary(order, tally, climbed, lab.cut_short)
    if experts != "never":
        absent = _excuse(order) if not joining else "interrupted" if lab.cut_short else None
        absent = absent or ("broken" if mostly_failed(report) or is_endless(tally) else None)
        joined = Experts(absent) if absent else (yield from lab.play_experts(order, shared, with_ladder))
        report = replace(report, expert=joined, interrupted=lab.cut_short)
    found = unmeasured(order)
    if not (lab.cut_short or mostly_failed(report) or is_endless(tally)):
        seats = (ladder.EXPERT,) * len(order.seats) if report.expert and report.expert.leads else order.seats
        found = yield from measure(replace(order, seats=seats), runner, watcher)
    return with_findings(card_rows.with_cards(report, order.version.game.rules, found), order)


def will_join(order: Order, experts: Invited) -> bool:
    """Whether experts are to play, if the bots' games go well."""
    return experts == "always" or (experts != "never" and not _excuse(order))


def _excuse(order: Order) -> Absence | None:
    if order.games < FEWEST_GAMES:
        return "too few games"
    return "too slow" if runs_as_python(order.version.game.machine) else None


def with_findings(report: Playtest, order: Order) -> Playtest:
    """The games of each kind of player get findings of their own, which say where the other kind's differ."""
    found = as_findings(remarks(report, order, of=report))
    if report.expert and (theirs := report.expert.report):
        theirs = replace(theirs, findings=as_findings(remarks(report, order, of=theirs)))
        report = replace(report, expert=replace(report.expert, report=theirs))
    return replace(report, findings=found)


@dataclass
class _Lab:
    runner: Runner
    watcher: Watcher
    ahead: Ahead
    cut_short: bool = False
    played: dict[Order, Tally] = field(default_factory=dict)  # the two ladders have matches in common

    def play(self, orders: list[Order]) -> Sliced[list[Tally]]:
        new = self._unplayed(orders)
        self.played.update(zip(new, (yield from play_all(self.runner, new, self.watcher)), strict=True))
        self.cut_short |= any(self.played[each].games < each.games for each in orders)
        return [self.played[each] for each in orders]

    def _unplayed(self, orders: list[Order]) -> list[Order]:
        return [each for each in dict.fromkeys(orders) if each not in self.played]

    def play_main(self, order: Order, telling: bool) -> Sliced[Tally]:
        first = replace(order, games=min(order.games, _FIRST_GAMES)) if telling else order
        [tally] = yield from self.play([first])
        if telling and not self.cut_short:
            found = remarks(summary(first, tally, None, False), first, early=True)
            self.watcher.first_results([(each.topic, each.text) for each in found], tally.games)
        if first.games < order.games and not self.cut_short:
            rest = replace(order, first=order.first + first.games, games=order.games - first.games)
            tally += (yield from self.play([rest]))[0]
        return tally

    def climb(self, order: Order, shared: bool, steps: ladder.Steps) -> Sliced[Ladder | None]:
        tallies = yield from self.play(ladder.ladder_orders(order, shared, steps))
        return None if self.cut_short else ladder.ladder(order, shared, tallies, steps)

    def play_experts(self, bots: Order, shared: bool, with_ladder: bool) -> Sliced[Experts]:
        order = _for_experts(bots)
        lesson = yield from learn_for(order, self.runner.stop, self.watcher, self.ahead)
        if lesson is None or not lesson.helps:
            self.cut_short = lesson is None
            return Experts("no help" if lesson else "interrupted", order.short_lesson)
        duel = ladder.match_orders(order, shared, *ladder.EXPERTS[1:])
        rungs = ladder.ladder_orders(order, shared, ladder.EXPERTS) if with_ladder else []
        self.watcher.expect(_games(self._unplayed([*duel, order, *rungs])))
        tallies = yield from self.play(duel)
        against_bot = None if self.cut_short else ladder.rung(shared, *ladder.EXPERTS[1:], tallies)[0]
        [tally] = yield from self.play([order])
        if not (against_bot and tally.games):
            return Experts("interrupted", order.short_lesson)
        leads = not self.cut_short and tally.length.count > 0 and (against_bot.ahead.value or 0) > 0.5
        climbed = (yield from self.climb(order, shared, ladder.EXPERTS)) if with_ladder else None
        return Experts(None, order.short_lesson, against_bot, leads, summary(order, tally, climbed, self.cut_short))


def _for_experts(bots: Order) -> Order:
    """Swings are not shown where there are cards to weigh, so only the bots' are counted, for programs."""
    swings = bots.swings and len(set(bots.version.game.rules.deck.names)) < 2
    return replace(bots, seats=(ladder.EXPERT,) * len(bots.seats), swings=swings)


def _games(orders: list[Order]) -> int:
    return sum(order.games for order in orders)
