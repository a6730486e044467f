"""Playing versions of a game on the same deals, and judging the differences together."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import Variant
from cardwright.dsl.spelling import fold
from cardwright.playtest.lab import stats, summary, words
from cardwright.playtest.lab.conclusions import conclusions
from cardwright.playtest.lab.differences import differences
from cardwright.playtest.lab.measures import Measured, measure
from cardwright.playtest.lab.orders import KEPT_OPEN, Order, Runner, Version, Watcher, is_endless
from cardwright.playtest.lab.report import Comparison, Status, Tried
from cardwright.playtest.lab.sweep import combinations
from cardwright.playtest.tally import Tally

_AT_ONCE = KEPT_OPEN - 2  # variants; the baseline stays open beside them
_DECIDED = 0.5  # the share of its games that somebody must win before a variant can be called fair
_ORDER: tuple[Status, ...] = ("played", "fails", "endless", "invalid")


@dataclass(frozen=True)
class _Trial:
    tried: Tried
    measured: list[Measured] = field(default_factory=list)
    edges: list[float] = field(default_factory=list)  # in each game, the best side's win less the worst side's


def compare_pair(names: tuple[str, str], base: Order, other: Order, runner: Runner, watcher: Watcher) -> Comparison:
    watcher.expect(base.games + other.games)
    played = dict(_play([base, other], runner, watcher))
    before, after = (played.get(index, (order, Tally())) for index, order in enumerate((base, other)))
    whole = all(tally.games == order.games for order, tally in (before, after))
    trial = _trial(names[1], *after, *before)
    return _judged("pair", base, _tried(names[0], *before), [trial], 1, not whole)


def compare_each_rule(base: Order, runner: Runner, watcher: Watcher) -> Comparison:
    asked, titles = base.version.variant, {fold(title): title for title in base.version.game.titles}
    variants = {title: replace(asked, without=(*asked.without, title)) for title in titles.values()}
    baseline, trials = _try_all(base, variants, runner, watcher)
    return _judged("each-rule", base, baseline, trials, len(variants), runner.stop.is_set())


def compare_sweep(base: Order, axes: Mapping[str, list[str]], runner: Runner, watcher: Watcher) -> Comparison:
    """Raises UnknownSetting."""
    asked, now = base.version.variant, base.version.game.settings
    variants = {}
    for settings in combinations(axes, now):
        changed = {name: value for name, value in settings.items() if value != now[name]}
        kept = {name: value for name, value in asked.settings.items() if fold(name) not in map(fold, changed)}
        variants[", ".join(words.options(settings, ()))] = replace(asked, settings=kept | changed)
    baseline, trials = _try_all(base, variants, runner, watcher)
    return _judged("sweep", base, baseline, _mark_fairest(trials), len(variants), runner.stop.is_set())


def _play(orders: Sequence[Order], runner: Runner, watcher: Watcher) -> Iterator[tuple[int, tuple[Order, Tally]]]:
    """Each order with its tally; or its pilot with that one's, where the pilot shows that it does not end."""
    stats.prepare()
    doubtful = [index for index, order in enumerate(orders) if order.has_bots]
    pilots, going = [orders[index].pilot() for index in doubtful], dict(enumerate(orders))
    for place, tally in runner.play(pilots, Watcher()):
        if tally.games == pilots[place].games and is_endless(tally):
            watcher.expect(-going.pop(doubtful[place]).games)
            yield doubtful[place], (pilots[place], tally)
    indexes = list(going)
    for place, tally in runner.play(list(going.values()), watcher):
        yield indexes[place], (orders[indexes[place]], tally)


def _try_all(
    base: Order, variants: Mapping[str, Variant], runner: Runner, watcher: Watcher
) -> tuple[Tried, list[_Trial]]:
    watcher.expect(base.games * (1 + len(variants)))
    before = dict(_play([base], runner, watcher)).get(0, (base, Tally()))
    names, trials = list(variants), {}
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
        for index, (order, tally) in _play(list(orders.values()), runner, watcher):
            if tally.games == order.games:
                trials[list(orders)[index]] = _trial(list(orders)[index], order, tally, *before)
    return _tried("as it is", *before), [trials[name] for name in names if name in trials]


def _tried(name: str, order: Order, tally: Tally) -> Tried:
    game, faults = order.version.game, summary.failures(tally)
    status: Status = "endless" if is_endless(tally) else "fails" if faults else "played"
    problem = words.failure(faults[0]) if faults else None
    if status == "endless":
        games = words.counted(tally.games, "game" if order.has_bots else "random game")
        problem = f"{tally.unfinished:,} of {games} had not ended after {game.rules.move_limit:,} moves"
    return Tried(
        name=name,
        game=summary.about(order),
        status=status,
        problem=problem,
        differences=[],
        games=tally.games,
        wins=summary.wins(game, tally),
        ties=tally.ties,
        unfinished=tally.unfinished,
        faulted=tally.faulted,
        win_rates=[stats.rate(count, tally.games) for count in summary.wins(game, tally)],
        length=stats.mean(tally.length),
        fairness=summary.fairness(game, tally),
        identical=False,
        changes=[],
    )


def _invalid(name: str, base: Order, variant: Variant, error: RulesError) -> Tried:
    first = next(each for each in error.diagnostics if each.severity == "error")
    nothing = _tried(name, base, Tally())
    about = replace(nothing.game, settings=variant.settings, without=list(variant.without))
    return replace(nothing, game=about, status="invalid", problem=first.problem)


def _trial(name: str, order: Order, tally: Tally, base: Order, before: Tally) -> _Trial:
    tried = replace(
        _tried(name, order, tally),
        differences=differences(base.version.game.rules, order.version.game.rules),
        identical=bool(tally.results) and tally.results == before.results,
    )
    paired = bool(tally.results.keys() & before.results.keys())
    measured = measure((summary.about(base), tried.game), before, tally) if paired else []
    fair = tried.fairness
    if fair is None or tried.status != "played" or tally.won < _DECIDED * tally.games:
        return _Trial(tried, measured)
    scale = tally.games / tally.won  # or a variant would look fairer just for having more ties
    edges = [scale * ((fair.best in each.winners) - (fair.worst in each.winners)) for each in tally.results.values()]
    return _Trial(tried, measured, edges)


def _mark_fairest(trials: list[_Trial]) -> list[_Trial]:
    """The variant with the smallest gap between its sides, and those that are not clearly less fair than it."""
    running = [trial for trial in trials if trial.edges]
    if not running:
        return trials
    best = min(running, key=lambda trial: round(sum(trial.edges), 6))
    others = [trial for trial in running if trial is not best]
    p_values = stats.holm([stats.paired_means(best.edges, trial.edges).p_value for trial in others])
    near = {trial.tried.name for trial, p_value in zip(others, p_values, strict=True) if p_value >= stats.ALPHA}
    return [
        replace(trial, tried=replace(trial.tried, fairest=trial is best, near_fairest=trial.tried.name in near))
        for trial in trials
    ]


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
    caveat = summary.caveat(base)
    report = Comparison(
        1, "compare", mode, base.games, planned, interrupted, count, clear, [], caveat, baseline, variants
    )
    return replace(report, findings=conclusions(report))


def _loss(variant: Tried) -> tuple[int, bool, bool, float]:
    biggest = variant.biggest
    return (
        _ORDER.index(variant.status),
        variant.identical,
        not (biggest and biggest.clear),
        -(biggest.size if biggest else 0),
    )
