"""Adding up the rows that the kernel writes for a batch. It works by columns, as a row at a time is too slow."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from operator import add, itemgetter, mul

from cardwright.dsl.typed.deck import members
from cardwright.interpreter.game import Game
from cardwright.interpreter.kernel.batch import rows
from cardwright.interpreter.kernel.codes import UNFINISHED
from cardwright.interpreter.lower.playtests.batches import CERTAIN, score, titles
from cardwright.interpreter.outcome import reason
from cardwright.interpreter.runtime.errors import RunError
from cardwright.playtest.tally import SWING_SCALE, Fault, Kind, Leads, Ratio, Result, RuleCounts, Sums, Tally

_RESULT = itemgetter(
    rows.ROW_GAME, rows.ROW_OUTCOME, rows.RESULT_MOVES, rows.RESULT_TURNS, rows.RESULT_CHOICES, rows.RESULT_SIMULATIONS
)
_LEAD = itemgetter(rows.LEAD_CHANGES, rows.LEAD_DECIDED, rows.LEAD_COMEBACK, rows.LEAD_CONFIRMED)
_TITLE = itemgetter(
    rows.TIMES_POSSIBLE, rows.TIMES_CHOSEN, rows.TIMES_OPEN, rows.TIMES_PREFERRED, rows.TIMES_FIRED, rows.TIMES_BARRED
)
_SWING = itemgetter(rows.ROW_GAME, rows.SWING_OPTION, rows.SWING_CARD, rows.SWING_FOUND)


class Ledger:
    """A row's outcome is above 0 for a game that ended, 0 for a fault and below 0 for an unfinished game."""

    def __init__(self, game: Game, *, bots: bool, detail: bool, keep_games: bool) -> None:
        self.game, self.detail, self.keep_games = game, detail, keep_games
        self.titles = titles(game.machine.program)
        self.paid = game.players * ("payoff" in game.rules.values)
        measures = ("highest score", "lowest score") if score(game.rules) else ("winning chance",) * bots
        self.measures = measures if detail and game.rules.sides > 1 else ()
        self.games = self.decisions = self.simulations = self.choices_by_turns = self.sampled = 0
        self.outcomes: Counter[int] = Counter()
        self.lengths: Counter[int] = Counter()
        self.sums = [Sums()] * (2 + self.paid)  # turns, real choices, payoffs
        self.faults: dict[str, Fault] = {}
        self.leads = [Leads()] * len(self.measures)
        self.unread_details: list[int] = []
        self.rules = [RuleCounts()] * len(self.titles.names)
        self.swings: dict[tuple[int, int], tuple[int, int, int]] = {}
        self.waiting_swings: dict[int, list[tuple[int, int, int]]] = {}  # by game, until it is over
        self.results: dict[int, Result] = {}

    @property
    def _detail_width(self) -> int:
        return rows.DETAIL_COUNTERS + rows.TIMES_POSSIBLE + rows.TITLE_WIDTH * len(self.titles.names)

    def enter(self, results: list[int], details: list[int], swings: list[int], fault: RunError | None) -> None:
        """The rows of one call. If the call before it faulted in a real game, that game's row is the first."""
        for index, option, card, swing in zip(*_SWING(_columns(swings, rows.SWING_WIDTH)), strict=True):
            self.waiting_swings.setdefault(index, []).append((self.titles.of_option[option], card, swing))
        if results:
            written = _columns(results, rows.RESULT_PAYOFFS + self.paid)
            columns = [*_RESULT(written), *written[rows.RESULT_PAYOFFS :]]
            if fault is not None and columns[1][0] == 0:
                self._enter_fault(fault, columns[0][0])
            self._enter_results(columns)
            if self.keep_games:
                self._keep(columns, details)
            for index in self.waiting_swings.keys() & columns[0] if self.waiting_swings else ():
                self._enter_swings(self.waiting_swings.pop(index))
        self.unread_details += details
        if len(self.unread_details) > 256 * self._detail_width:
            self._read_details()

    def _enter_fault(self, error: RunError, index: int) -> None:
        key = f"{error.diagnostic.span}:{error.diagnostic.code}:{error.rule or ''}"
        fault = Fault(error.diagnostic, error.rule, 1, index)
        self.faults[key] = self.faults[key] + fault if key in self.faults else fault

    def _enter_results(self, columns: list[list[int]]) -> None:
        _, outcomes, lengths, turns, choices, simulations, *payoffs = columns
        self.games += len(outcomes)
        self.decisions += sum(lengths)
        self.simulations += sum(simulations)
        self.outcomes.update(outcomes)
        if min(self.outcomes) <= 0:
            lengths, turns, choices, *payoffs = _ended(outcomes, [lengths, turns, choices, *payoffs])
        self.lengths.update(lengths)
        self.choices_by_turns += sum(map(mul, choices, turns))
        self.sums = list(map(add, self.sums, map(_sums, (turns, choices, *payoffs))))

    def _enter_swings(self, swings: list[tuple[int, int, int]]) -> None:
        for title, card, exact in swings:
            swing = round(exact * SWING_SCALE / CERTAIN)
            count, total, squares = self.swings.get((title, card), (0, 0, 0))
            self.swings[title, card] = count + 1, total + swing, squares + swing * swing

    def _read_details(self) -> None:
        columns, self.unread_details = _columns(self.unread_details, self._detail_width), []
        self.sampled += len(columns[rows.ROW_GAME])
        outcomes, counters = columns[rows.ROW_OUTCOME], columns[rows.DETAIL_COUNTERS :]
        for at in range(len(self.leads)):
            changes, *counts = _ended(outcomes, _LEAD(counters[at * rows.LEAD_WIDTH :]))
            self.leads[at] += Leads(_sums(changes), *map(sum, counts))
        for at in range(len(self.rules)):
            self.rules[at] += _counts(*_TITLE(counters[at * rows.TITLE_WIDTH :]))

    def _keep(self, columns: list[list[int]], details: list[int]) -> None:
        starts = {
            details[at + rows.ROW_GAME]: at + rows.DETAIL_COUNTERS for at in range(0, len(details), self._detail_width)
        }
        meanings = {outcome: self._meaning(outcome) for outcome in set(columns[1])}
        for index, outcome, length, turns, choices, _, *payoffs in zip(*columns, strict=True):
            known = outcome > 0 and index in starts
            leads = details[starts[index] : starts[index] + rows.LEAD_WIDTH * len(self.measures)] if known else []
            paid = tuple(payoffs) if outcome > 0 else ()
            changes, comebacks = (tuple(leads[at :: rows.LEAD_WIDTH]) for at in (rows.LEAD_CHANGES, rows.LEAD_COMEBACK))
            self.results[index] = Result(*meanings[outcome], length, turns, choices, paid, changes, comebacks)

    def _meaning(self, outcome: int) -> tuple[Kind, tuple[int, ...], str]:
        if outcome == 0:
            return "fault", (), "fault"
        ending, winners = divmod(outcome >> 1, 1 << self.game.players)
        title = reason(self.game.machine.program, ending)
        if ending == UNFINISHED:
            return "unfinished", (), title
        return "won" if winners else "shared loss" if outcome & 1 else "tie", tuple(members(winners)), title

    def tally(self) -> Tally:
        self._read_details()
        kinds: Counter[str] = Counter()
        endings: Counter[str] = Counter()
        wins = [0] * self.game.players
        for outcome, count in self.outcomes.items():
            kind, winners, title = self._meaning(outcome)
            kinds[kind] += count
            if outcome > 0:
                endings[title] += count
            for seat in winners:
                wins[seat] += count
        lengths = dict(sorted(self.lengths.items()))
        return Tally(
            games=self.games,
            decisions=self.decisions,
            simulations=self.simulations,
            won=kinds["won"],
            wins=tuple(wins),
            ties=kinds["tie"],
            shared_losses=kinds["shared loss"],
            unfinished=kinds["unfinished"],
            faults=dict(sorted(self.faults.items())),
            endings=dict(sorted(endings.items())),
            payoffs=tuple(self.sums[2:]),
            length=Sums(*(sum(count * length**power for length, count in lengths.items()) for power in range(3))),
            lengths=lengths,
            turns=self.sums[0],
            choices=self.sums[1],
            choices_by_turns=self.choices_by_turns,
            sampled=self.sampled,
            rules=self._rule_counts() if self.detail else {},
            leads=dict(zip(self.measures, self.leads, strict=True)),
            swings=self._swings(),
            results=dict(sorted(self.results.items())),
        )

    def _rule_counts(self) -> dict[str, RuleCounts]:
        found = {}
        for at, (title, counts) in enumerate(zip(self.titles.names, self.rules, strict=True)):
            offers, fires, bars = at in self.titles.offering, at in self.titles.firing, at in self.titles.barring
            if offers or fires or bars:
                found[title] = replace(counts, offers=offers, fires=fires, bars=bars)
        return found

    def _swings(self) -> dict[str, dict[str, Sums]]:
        found: dict[str, dict[str, Sums]] = {}
        for (title, card), sums in self.swings.items():
            by_card = found.setdefault(self.titles.names[title], {})
            name = self.game.cards[card] if card >= 0 else ""
            by_card[name] = by_card.get(name, Sums()) + Sums(*sums)
        return {title: dict(sorted(by_card.items())) for title, by_card in sorted(found.items())}


def _columns(numbers: list[int], width: int) -> list[list[int]]:
    return [numbers[at::width] for at in range(width)]


def _ended(outcomes: list[int], columns: Sequence[list[int]]) -> list[list[int]]:
    ended = [outcome > 0 for outcome in outcomes]
    return [list(compress(column, ended)) for column in columns]


def _counts(
    possible: list[int], chosen: list[int], open_: list[int], preferred: list[int], fired: list[int], barred: list[int]
) -> RuleCounts:
    """From one title's counters, each with a number for each game."""

    def games(column: list[int]) -> int:
        return len(column) - column.count(0)

    products = (sum(map(mul, *pair)) for pair in ((preferred, preferred), (open_, open_), (preferred, open_)))
    return RuleCounts(
        possible=sum(possible),
        chosen=sum(chosen),
        games_possible=games(possible),
        games_chosen=games(chosen),
        taken=Ratio(sum(preferred), sum(open_), *products),
        fired=sum(fired),
        games_fired=games(fired),
        barred=sum(barred),
        games_barred=games(barred),
    )


def _sums(column: Sequence[int]) -> Sums:
    return Sums(len(column), sum(column), sum(map(mul, column, column)))
