"""A whole search, from the game as it is to the report."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cardwright.playtest.balance.aims import Aims, read_aims
from cardwright.playtest.balance.card_search import CardSearch, weigh, word
from cardwright.playtest.balance.confirm import card_measure, card_results, table_measures
from cardwright.playtest.balance.dials import CannotBalance, Dial, Point, read_dials, settings_at
from cardwright.playtest.balance.findings import remarks
from cardwright.playtest.balance.games import Games, Stopped, by_lesson
from cardwright.playtest.balance.report import Balance, CardResult, Change, Measure, Skipped, Unmendable
from cardwright.playtest.balance.table import Table
from cardwright.playtest.balance.table_search import TableSearch
from cardwright.playtest.lab.findings.remarks import as_findings
from cardwright.playtest.lab.measures import estimates
from cardwright.playtest.lab.measures.lesson_groups import NO_LESSONS
from cardwright.playtest.lab.stats import Estimate
from cardwright.playtest.lab.wording import words
from cardwright.playtest.runs.orders import Order, Version
from cardwright.playtest.runs.runner import Runner
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.seats import Seat
from cardwright.playtest.slices import Sliced
from cardwright.playtest.tally import Tally
from cardwright.playtest.worth.estimate import Worth

GAMES = 2000
SEAT = Seat("expert", 10)  # far stronger than `bot:30` with cards of one's own, and quicker too
_CONFIRMING = 2  # times the games of one measurement
_LESSONS = 5  # that the experts take turns at, in confirming


@dataclass(frozen=True)
class Task:
    base: Order  # the game as it is, who plays, the seed, and the games of one measurement
    varied: tuple[str, ...]  # as they were asked for
    dials: tuple[Dial, ...]
    aims: Aims

    @staticmethod
    def read(
        version: Version, vary: Sequence[str], aim: Sequence[str], seats: tuple[Seat, ...], games: int, seed: int
    ) -> "Task":
        """Raises CannotBalance."""
        dials = read_dials(vary, version.game)
        base = Order(version, seats, games, seed, detail=False, swings=False)
        return Task(base, tuple(each.strip() for each in vary), dials, read_aims(aim, dials, version.game.rules))


@dataclass
class _Found:
    point: Point
    measures: list[Measure] = field(default_factory=list)
    cards: list[CardResult] = field(default_factory=list)
    unmendable: list[Unmendable] = field(default_factory=list)


class _Look(NamedTuple):
    table: Table
    cards: dict[str, Worth]


def balance(task: Task, runner: Runner, watcher: Watcher) -> Sliced[Balance]:
    """Raises CannotBalance."""
    games = Games(task.base, task.dials, runner, watcher)
    other = task.base.seed + 1
    fresh = Games(replace(task.base, seed=other), task.dials, runner, watcher)
    found, interrupted = _Found(games.start), False
    try:
        yield from games.check_start()
        yield from _search(games, task.aims, found)
        yield from _confirm(fresh, task.aims, found)
    except Stopped:
        found, interrupted = _Found(found.point), True
    gains = {each.gain for each in found.measures if each.verdict}
    played = Tally(games.played + fresh.played, expert_games=games.by_experts + fresh.by_experts)
    report = Balance(
        schema_version=1,
        report="balance",
        game=replace(estimates.about(task.base, played), lessons=max(games.lessons, fresh.lessons)),
        varied=list(task.varied),
        confirmation_seed=other,
        search_games=games.played,
        confirmation_games=fresh.played,
        interrupted=interrupted,
        improved="better" in gains and "worse" not in gains,
        findings=[],
        caveat=estimates.caveat(task.base),
        changes=_changes(task.dials, found.point),
        measures=found.measures,
        cards=found.cards,
        unmendable=found.unmendable,
        skipped=[Skipped(settings_at(task.dials, at), why) for at, why in (games.broken | fresh.broken).items()],
    )
    return replace(report, findings=as_findings(remarks(report)))


def _search(games: Games, aims: Aims, found: _Found) -> Sliced[None]:
    """Even cards have first call on the cards' numbers. Those serve the other aims only if nothing else can."""
    every = range(len(games.dials))
    others = [at for at in every if not (aims.cards and games.dials[at].sets_worth)]
    for_table = aims.seats or aims.length
    if for_table and not others:
        yield from _search_table(games, aims, every, found)
    if aims.cards:
        search = CardSearch(games, found.point)
        try:
            yield from search.run()
        finally:
            found.point = search.point
        found.unmendable = search.unmendable()
    if for_table and others:
        yield from _search_table(games, aims, others, found)
    if games.broken and games.sound <= {games.start, *games.broken}:
        point, problem = next(iter(games.broken.items()))
        first = words.some(words.options(settings_at(games.dials, point), ()))
        raise CannotBalance(f"no other value that was tried gives a game that works. With {first}: {problem}")


def _search_table(games: Games, aims: Aims, dials: Sequence[int], found: _Found) -> Sliced[None]:
    search = TableSearch(games, aims, dials, found.point)
    try:
        yield from search.run()
    finally:
        found.point = search.point


def _confirm(games: Games, aims: Aims, found: _Found) -> Sliced[None]:
    before = yield from _look(games, aims, games.start, "as it is")
    assert before is not None
    after = before if found.point == games.start else (yield from _look(games, aims, found.point, "with the changes"))
    if after is None:  # a rare fault, which the search did not meet
        found.point, after = games.start, before
    if aims.cards:
        names = {card.word: card.name for card in games.base.version.game.rules.cards.values()}
        varied = [word(dial) for dial in games.dials if dial.sets_worth]
        found.cards = card_results(before.cards, after.cards, names, varied)
        effects = {each.card: each.after for each in found.cards}
        found.unmendable = [each for each in found.unmendable if _is_still(each, effects[each.card])]
        found.measures.append(card_measure(found.cards, after is not before, bool(found.unmendable)))
    found.measures += table_measures(before.table, after.table, aims)


def _look(games: Games, aims: Aims, point: Point, called: str) -> Sliced[_Look | None]:
    """None if the version is broken. A table that is no aim gets fewer games, to show what else has changed."""
    games.watcher.stage(f"Confirming: the game {called}")
    order = games.order(point)
    count = order.games * (_CONFIRMING if aims.seats or aims.length else 1)
    order = replace(order, games=count, keep_games=order.has_experts)
    tally = yield from games.tally(point, order, _LESSONS)
    if tally is None:
        return None
    cards = (yield from weigh(games, point, count, _CONFIRMING * games.base.games, _LESSONS)) if aims.cards else {}
    groups = by_lesson(order, _LESSONS)
    table = Table.of(order.version.game, tally, aims, groups if groups.lessons > 1 else NO_LESSONS)
    return None if cards is None else _Look(table, cards)


def _is_still(card: Unmendable, effect: Estimate) -> bool:
    return (effect.low or 0) > 0 if card.verdict == "strong" else (effect.high or 0) < 0


def _changes(dials: Sequence[Dial], point: Point) -> list[Change]:
    changes = []
    for name, after in settings_at(dials, point).items():
        entries = [dial for dial in dials if dial.name == name]
        before = ", ".join(str(each.now) for each in entries)
        changes.append(Change(name, entries[0].card, entries[0].attribute, before, after))
    return changes
