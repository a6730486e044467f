"""What the search and the batches need of a game: how near each seat is to winning, and what is to be counted."""

from math import isqrt, log, sqrt

from cardwright.dsl import limits
from cardwright.dsl.records import record
from cardwright.dsl.typed import build
from cardwright.dsl.typed.nodes import Act, AtOnce, Checked, Choose, Option, walk
from cardwright.dsl.typed.types import NUMBER, PLAYER, Var
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.program import Program
from cardwright.interpreter.lower.code import bit
from cardwright.interpreter.lower.game import Lowering
from cardwright.interpreter.lower.playtests.bars import Bars
from cardwright.interpreter.lower.playtests.heuristic import Standing, goal

CERTAIN = 16_000  # the winning chance of a seat that has won
_TABULATED = 1024


@record
class Titles:
    """The titles under which rules are counted, and what the rules of each can do."""

    names: tuple[str, ...]
    of_option: tuple[int, ...]  # `len(names)` for a move that counts for none
    offering: frozenset[int]
    firing: frozenset[int]
    barring: frozenset[int]


def titles(program: Program) -> Titles:
    """An action's own moves count for its title, and not the choices in its effect, nor declining to answer."""
    rules = program.game.merged.rules
    names = tuple(dict.fromkeys(rule.title.text for rule in rules))
    number = {name: at for at, name in enumerate(names)}
    acting = {number[action.option.rule.title.text] for action in program.game.actions}
    of_option = []
    for option, entry in zip(program.options, program.tables["ENTRY"], strict=True):
        title = number.get(option.rule.title.text, len(names))
        of_option.append(title if entry or title not in acting else len(names))
    return Titles(
        names,
        tuple(of_option),
        frozenset({*of_option, *acting} - {len(names)}),
        frozenset(number[rule.title.text] for rule in rules if rule.kind not in ("action", "reaction", "rule")),
        frozenset(number[rule.title.text] for rule in rules if any(line.form == "forbid" for line in rule.lines)),
    )


def score(game: Checked) -> Standing | None:
    """The number called `score`, if each player or team has one."""
    value, track = game.values.get("score"), game.tracks.get("score")
    if value is not None and value.term.type == NUMBER and value.term.free == {value.me}:
        return value.me, value.term
    if track is not None and track.type == NUMBER and track.owner in ("player", "team"):
        seat = Var("me", PLAYER, exact=True)
        return seat, build.stored(track, build.read(seat))
    return None


def lower_for_search(lowering: Lowering) -> None:
    """The caller holds the machine's lock."""
    program = lowering.program
    if "standing" in program.generated:
        return
    aim = goal(lowering.game)
    program.constants.update(
        CERTAIN=CERTAIN,
        HAS_STANDING=_measure(lowering, "standing", aim.standing if aim else None),
        IS_RACE=int(aim is not None and aim.race),
        WIDEST_STEP=max(program.bits, len(program.options), limits.NUMBERS_OFFERED) + 1,
        HAS_SCREENS=int(any(program.tables["SCREENED"])),
        TABULATED=_TABULATED,
    )
    program.tables.update(
        _slots_that_matter(lowering),
        ROOT_OF_LOG=(0, *(round(1024 * sqrt(log(n))) for n in range(1, _TABULATED))),
        INVERSE_ROOT=(1024, *(isqrt(1024**2 // n) for n in range(1, _TABULATED))),
        SECRET_STEP=tuple(
            secret for option in program.options for secret in [int(pick.var.secret) for pick in option.picks] or [0]
        ),
    )


def _slots_that_matter(lowering: Lowering) -> dict[str, tuple[int, ...]]:
    program = lowering.program
    numbers, sets = ([1] * program.constants[name] for name in ("NUMBER_SLOTS", "SET_SLOTS"))
    for track in set(program.tracks) - lowering.tracks_read:
        first, owners = program.first_slot[track], program.owners(track)
        (sets if track.type.is_set else numbers)[first : first + owners] = [0] * owners
    depth = program.constants["DEPTH"]
    for clock in lowering.frames.clocks:
        numbers[clock.first : clock.first + depth] = [0] * depth
    return {"NUMBER_MATTERS": tuple(numbers), "SET_MATTERS": tuple(sets)}


def lower_for_batches(lowering: Lowering) -> None:
    """The caller holds the machine's lock."""
    program, game = lowering.program, lowering.game
    lower_for_search(lowering)
    if "BARS" in program.function_tables:
        return
    counted = titles(program)
    number = {name: at for at, name in enumerate(counted.names)}
    program.constants.update(
        TITLES=len(counted.names),
        TURNS_ASK=int(any(isinstance(each, Act | AtOnce | Choose) for each in walk(game.turn))),
        HAS_SCORE=_measure(lowering, "score_of", score(game)),
    )
    program.tables.update(
        TITLE_OF_OPTION=counted.of_option,
        TITLE_OF_RULE=tuple(number[rule.title.text] for rule in game.merged.rules),
        WEIGHED=tuple(int(title < len(number)) for title in counted.of_option),
        CARD_LEVEL=tuple(map(_card_level, program.options)),
    )
    with limits.room_to_nest():
        program.function_tables["BARS"] = list(map(Bars(lowering, number).function, range(len(program.options))))


def _measure(lowering: Lowering, name: str, measure: Standing | None) -> int:
    code, seat = lowering.code, ir.Local("seat")
    with limits.room_to_nest(), code.function(name, seat):
        if measure is not None:
            with code.binding({measure[0]: bit(seat)}):
                code.give(lowering.expressions.value(measure[1]))
    return int(measure is not None)


def _card_level(option: Option) -> int:
    levels = [level for level, pick in enumerate(option.picks) if pick.var.type.kind == "cards"]
    return min(levels, key=lambda level: option.picks[level].source is None, default=-1)
