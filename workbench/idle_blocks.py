"""Whether a block's rules make any difference to play, seen in seeded random games."""

from collections.abc import Iterable
from dataclasses import replace

from cardwright.blocks import palette
from cardwright.dsl.load import load_rules
from cardwright.dsl.merge.library import SHARED
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import listed
from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime.errors import IllegalMove, RunError
from cardwright.interpreter.state import State
from cardwright.playtest.trials import play_at_random

GAMES = 100
_VIEW_WORK = 30  # for each number of the state and each move of the log
_MOVES, _ENDINGS, _TIMED = "none of its moves was made", "it never ended the game", "none of its rules fired"
_STANDING, _TEAMS = "its standing rules changed nothing", "no team won or lost together"
_BY_KIND = {"action": _MOVES, "reaction": _MOVES, "ending": _ENDINGS, "rule": _STANDING}


def idle_blocks(game: Game, ids: Iterable[str], games: int = GAMES) -> dict[str, list[str]]:
    """What was never seen of each block, by id. A block that did all that it has rules for is left out.

    Each sort of rule that a block has must show itself: a move is made, an ending ends a game, a timed rule fires, and
    the same moves go differently, or show a seat something else, without its standing rules. A block that makes teams
    shows itself in a result that a team shares. Raises RunError, or OutOfWork if the game's meter runs out.
    """
    unseen = {(id, sort): rules for id in ids for sort, rules in _sorts(game, id).items()}
    twins = {key: _without(game, rules) for key, rules in unseen.items() if key[1] == _STANDING}
    for seed in range(games):
        if not unseen:
            break
        state = play_at_random(game, seed, [])
        fired = set(state.fired)
        for key, rules in list(unseen.items()):
            if key in twins:
                seen = _differs(game, twins[key], seed, state.history)
            else:
                seen = _as_teams(state) if key[1] == _TEAMS else not fired.isdisjoint(rules)
            if seen:
                del unseen[key]
    return {id: [sort for other, sort in unseen if other == id] for id, _ in unseen}


def in_words(id: str, unseen: list[str]) -> str:
    return f'"{palette.blocks()[id].display}" may do little here: in {GAMES} random games {listed(unseen)}'


def _sorts(game: Game, id: str) -> dict[str, list[Rule]]:
    """A block's own rules by sort. The shared defaults that it brought in are no evidence of it."""
    block, teams = palette.blocks()[id], game.rules.merged.teams
    if block.group.id == "player-interaction" and teams and teams.span.file == str(block.library_file):
        return {_TEAMS: []}
    found: dict[str, list[Rule]] = {}
    for rule in game.rules.merged.rules:
        own = rule.block and rule.block.palette.id == id and rule.span.file != str(SHARED.library_file)
        if own and any(line.form != "says" for line in rule.lines):
            found.setdefault(_BY_KIND.get(rule.kind, _TIMED), []).append(rule)
    return found or {_TIMED: []}


def _without(game: Game, rules: list[Rule]) -> Game:
    titles = (*game.variant.without, *(rule.title.text for rule in rules))
    variant = replace(game.variant, without=titles)
    return Game(load_rules(game.rules.merged.source, variant), variant, game.machine.meter)


def _as_teams(state: State) -> bool:
    return state.outcome is not None and max(len(state.outcome.winners), len(state.outcome.losers)) > 1


def _differs(game: Game, twin: Game, seed: int, moves: list[str]) -> bool:
    def seen(state: State) -> object:
        game.machine.meter.charge(_VIEW_WORK * game.players * (len(game.machine.blank) + len(moves)))
        views = [state.view(seat) for seat in range(game.players)]
        return len(state.legal_moves()), [(view.player, view.piles, view.readings, view.outcome) for view in views]

    try:
        one, other = game.start(seed), twin.start(seed)
        for move in moves:
            if seen(one) != seen(other):
                return True
            one.play(move)
            other.play(move)
    except (IllegalMove, RunError):
        return True
    return seen(one) != seen(other)
