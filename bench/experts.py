"""How well the expert plays, against the bot and against yardsticks from outside. `bench.strength` prints it."""

import time
from collections.abc import Iterator
from statistics import fmean

import cardwright
from bench.cuttle import CarefulCuttle
from bench.matches import SEED, interval, match, paid, share
from bench.pig import OptimalPig, scores_in
from cardwright import Bot, Expert, Game, Learning, run_batch
from cardwright.playtest import lessons

Target = tuple[str, bool]  # and whether it is met

_FEWEST_DEALS, _ENOUGH_DEALS = 6, 20
_LONG_TURNS = ("market-town", "skirmish")
_NO_REAL_CHOICE = "mostly chance"
_GUESSWORK = ("raja-mantri-chor-sipahi",)  # its one move is a blind guess, though its canvas does not say so


def cuttle() -> Iterator[Target]:
    start = time.process_time()
    game = cardwright.load("cuttle")
    lessons.keep(Learning(game, cache=False).finish())
    seconds = time.process_time() - start
    print(f"Cuttle is learnt in {seconds:.1f} s of processor time", flush=True)
    yield "Cuttle learnt in 12 s", seconds <= 12
    careful = CarefulCuttle()
    for name, player, others, games, target in (
        ("expert against bot", "expert", "bot", 1000, 0.78),
        ("the careful player against bot", careful, "bot", 200, 0.7),
        ("expert against the careful player", "expert", careful, 1000, 0.7),
    ):
        mean, margin = interval(match(game, player, others, games, share))
        print(f"Cuttle, {name}: {mean:.1%} ± {margin:.1%} of {games} games", flush=True)
        yield f"Cuttle, {name}", mean >= target


def pig() -> Iterator[Target]:
    game, games = cardwright.load("pig"), 200
    best = OptimalPig(game)
    for kind in (Bot, Expert):
        mean, margin = interval([_chance_at_pig(game, best, kind, index) for index in range(games)])
        print(f"Pig, {kind.__name__.lower()} against optimal play: {mean:.1%} ± {margin:.1%}", flush=True)
    yield "Pig against optimal play", mean >= 0.47


def _chance_at_pig(game: Game, best: OptimalPig, kind: type[Bot], index: int) -> float:
    """An even chance, less what each mistake cost. Its mean is the share of wins, without the luck of the dice."""
    state, chance = game.start(SEED + index), 0.5
    while state.player is not None:
        chances = best.of_moves(*scores_in(state.view(state.player)))
        move = max(chances, key=chances.__getitem__)
        if state.player == index % 2:
            move = kind(seed=1000 * index + len(state.history)).move(state)
            chance -= max(chances.values()) - chances[move]
        state.play(move)
    return chance


def hearts() -> Iterator[Target]:
    from bench import ismcts

    game, deals = ismcts.hearts(), 200
    mean, margin = interval([ismcts.points_saved(game, Expert(seed=deal), deal) for deal in range(deals)])
    print(f"Hearts, expert against ISMCTS: {mean:+.2f} ± {margin:.2f} points a hand, over {2 * deals}", flush=True)
    yield "Hearts against ISMCTS", mean >= 1


def against_bots(names: list[str], decisions: int) -> Iterator[Target]:
    print("\n| Game | Players | Games | Measure | Expert's lead | Verdict |\n|---|---|---|---|---|---|")
    verdicts = {name: _verdict(name, decisions) for name in names}
    yield from ((f"expert at {name}", verdict != "worse") for name, verdict in verdicts.items())
    yield from ((f"expert better at {name}", verdicts[name] == "better") for name in _LONG_TURNS if name in names)
    if len(names) > 3:
        real = [verdict for name, verdict in verdicts.items() if has_real_choices(name)]
        print(f"\nClearly better in {real.count('better')} of the {len(real)} games with real choices")
        yield "expert better in two thirds of the games", 3 * real.count("better") >= 2 * len(real)


def has_real_choices(name: str) -> bool:
    blocks = cardwright.load(name).rules.merged.blocks
    return name not in _GUESSWORK and all(block.palette.display != _NO_REAL_CHOICE for block in blocks)


def _verdict(name: str, decisions: int) -> str:
    game = cardwright.load(name)
    measure, form = ("payoff", ".2f") if "payoff" in game.rules.values else ("wins", ".0%")
    games, figure, verdict = "–", "–", "plays as `bot`"
    if Expert().learn(game).helps:
        leads = _duel(game, decisions)
        lead, margin = interval(leads)
        games, figure = str(len(leads) * max(game.rules.sides, 2)), f"{lead:+{form}} ± {margin:{form}}"
        verdict = "better" if lead > margin else "worse" if lead < -margin else "unclear"
    print(f"| {name} | {game.players} | {games} | {measure} | {figure} | {verdict} |", flush=True)
    return verdict


def _duel(game: Game, decisions: int) -> list[float]:
    """The lead on each deal, for about so many decisions; fewer once it is twice its margin."""
    leads: list[float] = []
    while len(leads) < _FEWEST_DEALS or decisions > 0:
        more, made = _leads(game, range(len(leads), len(leads) + 2 + len(leads) // 3))
        leads, decisions = leads + more, decisions - made
        lead, margin = interval(leads)
        if len(leads) >= _ENOUGH_DEALS and abs(lead) > 2 * margin:
            break
    return leads


def _leads(game: Game, deals: range) -> tuple[list[float], int]:
    """What an expert gets less what a bot does, as each takes every side in turn; and the decisions that this took."""
    sides, worth = game.rules.sides, paid if "payoff" in game.rules.values else share
    leads, decisions = dict.fromkeys(deals, 0.0), 0
    for turn in range(max(sides, 2)):
        seats = ["expert" if seat % sides == turn else "bot" for seat in range(game.players)]
        tally = run_batch(game, seats, len(deals), SEED, first=deals.start, detail=False, keep_games=True)
        if tally.games < len(deals):
            raise KeyboardInterrupt
        decisions += tally.decisions
        for deal, result in tally.results.items():
            for kind, sign in (("expert", 1), ("bot", -1)):
                worths = [worth(result, seat) for seat in range(game.players) if seats[seat] == kind]
                leads[deal] += sign * fmean(worths) / sides if worths else 0
    return list(leads.values()), decisions
