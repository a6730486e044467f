"""Playing versions of a game on the same deals, and judging the differences together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, NamedTuple

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import Variant
from cardwright.dsl.spelling import fold
from cardwright.playtest.lab import card_sweep, stats
from cardwright.playtest.lab.findings.comparison import conclusions
from cardwright.playtest.lab.findings.remarks import as_findings
from cardwright.playtest.lab.measures import estimates
from cardwright.playtest.lab.measures.blind_spots import underrated
from cardwright.playtest.lab.measures.lesson_groups import Groups
from cardwright.playtest.lab.measures.paired import Measured, measure
from cardwright.playtest.lab.measures.rule_diff import differences
from cardwright.playtest.lab.report import Comparison, Status, Tried
from cardwright.playtest.lab.sweep import card_settings, combinations
from cardwright.playtest.lab.wording import words
from cardwright.playtest.runs.orders import KEPT_OPEN, Order, Version, is_endless
from cardwright.playtest.runs.runner import Runner, play_all
from cardwright.playtest.runs.watcher import Uncounted, Watcher
from cardwright.playtest.seats import Seat
from cardwright.playtest.slices import Sliced
from cardwright.playtest.tally import Tally

_AT_ONCE = KEPT_OPEN - 2  # variants; the baseline stays open beside them
_SMALLEST_PART = 100  # games
_ORDER: tuple[Status, ...] = ("played", "fails", "endless", "invalid")


@dataclass(frozen=True)
class _Trial:
    tried: Tried
    measured: list[Measured] = field(default_factory=list)
    edges: list[float] = field(default_factory=list)  # in each game, the best side's win less the worst side's
    payoff_edges: list[float] = field(default_factory=list)  # and the same of payoffs


class _Played(NamedTuple):
    """The order is the pilot's own where the pilot showed that the game does not end."""

    order: Order
    tally: Tally = Tally()
    pilot: Tally = Tally()

    @property
    def whole(self) -> bool:
        return self.tally.games == self.order.games


def paired_order(version: Version, seats: tuple[Seat, ...], games: int, seed: int) -> Order:
    """One version's games, each of which is kept to be set beside another version's."""
    return Order(version, seats, games, seed, keep_games=True, swings=False)


def compare_pair(
    names: tuple[str, str], base: Order, other: Order, runner: Runner, watcher: Watcher
) -> Sliced[Comparison]:
    watcher.expect(base.games + other.games)
    # Turn about, so that an interruption leaves pairs.
    played: dict[int, _Played] = {}
    yield from _play([base, other], runner, watcher, max(_SMALLEST_PART, base.games // 50), played.__setitem__)
    before, after = played[0], played[1]
    trial = _trial(names[1], after, before)
    return _judged("pair", base, _tried(names[0], before), [trial], 1, not (before.whole and after.whole))


def compare_each_rule(base: Order, runner: Runner, watcher: Watcher) -> Sliced[Comparison]:
    asked, titles = base.version.variant, {fold(title): title for title in base.version.game.titles}
    variants = {title: replace(asked, without=(*asked.without, title)) for title in titles.values()}
    baseline, trials = yield from _try_all(base, variants, runner, watcher)
    return _judged("each-rule", base, baseline, trials, len(variants), runner.stop.is_set())


def compare_sweep(base: Order, axes: Mapping[str, list[str]], runner: Runner, watcher: Watcher) -> Sliced[Comparison]:
    """Raises UnknownSetting."""
    now = base.version.game.settings | card_settings(axes, base.version.game.rules)
    variants = {}
    for settings in combinations(axes, now):
        changed = {name: value for name, value in settings.items() if value != now[name]}
        variants[", ".join(words.options(settings, ()))] = base.version.variant_with(changed)
    baseline, trials = yield from _try_all(base, variants, runner, watcher)
    trials = _mark_evenest(trials, Groups.of(base))
    if cards := card_sweep.swept_cards(axes, base.version.game.rules):
        played = [(each.tried, variants[each.tried.name]) for each in trials]
        weighed = yield from card_sweep.weigh(base, played, cards, runner, watcher)
        trials = [replace(trial, tried=tried) for trial, tried in zip(trials, weighed, strict=True)]
    return _judged("sweep", base, baseline, trials, len(variants), runner.stop.is_set())


def _play(
    orders: Sequence[Order], runner: Runner, watcher: Watcher, size: int | None, take: Callable[[int, _Played], None]
) -> Sliced[None]:
    """`take` gets each order's index and games, as it is finished, then the unfinished.

    They take turns of `size`, or else go one after another.
    """
    doubtful = [index for index, order in enumerate(orders) if order.has_bots]
    pilots = [orders[index].pilot() for index in doubtful]
    going = {index: _Played(order) for index, order in enumerate(orders)}
    for index, pilot, tally in zip(
        doubtful, pilots, (yield from play_all(runner, pilots, Uncounted(watcher))), strict=True
    ):
        going[index] = _Played(orders[index], pilot=tally)
        if tally.games == pilot.games and is_endless(tally):
            watcher.expect(-going.pop(index).order.games)
            take(index, _Played(pilot, tally))
    by_lesson = [(index, run) for index in going for run in Groups.of(orders[index]).split(orders[index])]
    parts = [(index, part) for index, run in by_lesson for part in run.split(size or run.games)]
    parts.sort(key=lambda each: each[1].first if size else 0)
    for played in runner.play([part for _, part in parts], watcher):
        if played:
            index = parts[played[0]][0]
            going[index] = going[index]._replace(tally=going[index].tally + played[1])
            if going[index].whole:
                take(index, going.pop(index))
        yield
    for index, unfinished in going.items():
        take(index, unfinished)


def _try_all(
    base: Order, variants: Mapping[str, Variant], runner: Runner, watcher: Watcher
) -> Sliced[tuple[Tried, list[_Trial]]]:
    watcher.expect(base.games * (1 + len(variants)))
    baseline: dict[int, _Played] = {}
    yield from _play([base], runner, watcher, None, baseline.__setitem__)
    before, names = baseline[0], list(variants)
    trials: dict[str, _Trial] = {}

    def take(group: list[str], index: int, played: _Played) -> None:
        if played.whole:
            trials[group[index]] = _trial(group[index], played, before)

    for start in range(0, len(names), _AT_ONCE):
        orders = {}
        for name in names[start : start + _AT_ONCE]:
            if runner.stop.is_set():
                break
            try:
                orders[name] = replace(base, version=Version.open(base.version.source, variants[name]))
            except RulesError as error:
                watcher.expect(-base.games)
                trials[name] = _Trial(_invalid(name, base, variants[name], error))
            yield
        yield from _play(list(orders.values()), runner, watcher, None, partial(take, list(orders)))
    return _tried("as it is", before), [trials[name] for name in names if name in trials]


def _trouble(played: _Played, usual: _Played) -> tuple[Status, str | None]:
    """A few endless games count only if the `usual` ones had none."""
    order, tally, pilot = played
    ends = not (usual.tally.unfinished or usual.pilot.unfinished)
    for found, kind in ((tally, "game" if order.has_bots else "random game"), (pilot, "random game")):
        if is_endless(found) or (ends and found.unfinished >= max(3, found.games // 100)):
            return "endless", words.unfinished(found, order.version.game.rules.move_limit, kind)
        if found.faults:
            return "fails", words.failure(estimates.failures(found)[0], kind)
    return "played", None


def _tried(name: str, played: _Played, usual: _Played | None = None) -> Tried:
    order, tally, _ = played
    game, (status, problem) = order.version.game, _trouble(played, usual or played)
    tried = Tried(
        name=name,
        game=estimates.about(order, tally),
        status=status,
        problem=problem,
        differences=[],
        games=tally.games,
        wins=estimates.wins(game, tally),
        ties=tally.ties,
        unfinished=tally.unfinished,
        faulted=tally.faulted,
        win_rates=[stats.rate(count, tally.games) for count in estimates.wins(game, tally)],
        length=stats.mean(tally.length),
        fairness=estimates.fairness(game, tally),
        identical=False,
        changes=[],
        payoffs=[stats.mean(sums) for sums in tally.payoffs],
        payoff_gap=estimates.payoff_gap(game, tally),
        underrated=underrated(game.rules),
    )
    return Groups.of(order).figures(tried, game, tally)


def _invalid(name: str, base: Order, variant: Variant, error: RulesError) -> Tried:
    first = next(each for each in error.diagnostics if each.severity == "error")
    nothing = _tried(name, _Played(base))
    about = replace(nothing.game, settings=variant.settings, without=list(variant.without))
    return replace(nothing, game=about, status="invalid", problem=first.problem, underrated=[])


def _trial(name: str, played: _Played, baseline: _Played) -> _Trial:
    (order, tally, _), (base, before, _) = played, baseline
    tried = replace(
        _tried(name, played, baseline),
        differences=differences(base.version.game.rules, order.version.game.rules),
        identical=bool(tally.results) and tally.results == before.results,
    )
    paired = bool(tally.results.keys() & before.results.keys())
    measured = measure((estimates.about(base), tried.game), before, tally, Groups.of(base)) if paired else []
    trial, results = _Trial(tried, measured), tally.results.values()
    if tried.status != "played":
        return trial
    if paid := tried.payoff_gap:
        gaps = [estimates.edge_in_payoffs(paid.best, paid.worst, each) or 0.0 for each in results]
        trial = replace(trial, payoff_edges=gaps)
    fair = tried.fairness
    if fair is None or not estimates.is_decided(tally):
        return trial
    scale = tally.games / tally.won  # or a variant would look fairer just for having more ties
    return replace(trial, edges=[scale * estimates.edge_in_wins(fair.best, fair.worst, each) for each in results])


def _mark_evenest(trials: list[_Trial], groups: Groups) -> list[_Trial]:
    by_wins, near_wins = _evenest([trial.edges for trial in trials], groups)
    by_payoffs, near_payoffs = _evenest([trial.payoff_edges for trial in trials], groups)
    marked = []
    for at, trial in enumerate(trials):
        tried = replace(trial.tried, fairest=at == by_wins, near_fairest=at in near_wins)
        tried = replace(tried, evenest_payoffs=at == by_payoffs, near_evenest_payoffs=at in near_payoffs)
        marked.append(replace(trial, tried=tried))
    return marked


def _evenest(edges: list[list[float]], groups: Groups) -> tuple[int | None, set[int]]:
    """The variant with the smallest gap between its sides, and those whose gap is not clearly wider."""
    running = [at for at, each in enumerate(edges) if each]
    if not running:
        return None, set()
    best = min(running, key=lambda at: round(sum(edges[at]), 6))
    others = [at for at in running if at != best]
    p_values = stats.holm([groups.paired(edges[best], edges[at]).p_value for at in others])
    return best, {at for at, p_value in zip(others, p_values, strict=True) if p_value >= stats.ALPHA}


def _judged(
    mode: Literal["pair", "each-rule", "sweep"],
    base: Order,
    baseline: Tried,
    trials: list[_Trial],
    planned: int,
    interrupted: bool,
) -> Comparison:
    p_values = [each.gap.p_value for trial in trials for each in trial.measured]
    adjusted, count = iter(stats.holm(p_values)), len(p_values)
    variants = [
        replace(trial.tried, changes=[each.judged(next(adjusted), count) for each in trial.measured])
        for trial in trials
    ]
    if mode == "each-rule":
        variants.sort(key=_loss)
    clear = any(change.clear for variant in variants for change in variant.changes)
    caveat = estimates.caveat(base, baseline.game.lessons)
    report = Comparison(
        1, "compare", mode, base.games, planned, interrupted, count, clear, [], caveat, baseline, variants
    )
    return replace(report, findings=as_findings(conclusions(report)))


def _loss(variant: Tried) -> tuple[int, bool, bool, float]:
    biggest = variant.biggest
    return (
        _ORDER.index(variant.status),
        variant.identical,
        not (biggest and biggest.clear),
        -(biggest.size if biggest else 0),
    )
