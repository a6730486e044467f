"""What is written down of a release, as plain data: once by `freeze.py`, and again by each test run, to compare."""

import inspect
import json
import random
import re
from dataclasses import asdict, fields, is_dataclass
from itertools import takewhile

import typer
from pydantic import TypeAdapter

import cardwright
from cardwright.blocks import palette
from cardwright.cli.app import app
from cardwright.dsl.load import load_rules
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.lalr import Stuck
from cardwright.dsl.syntax.tokens import tokens
from cardwright.interpreter import events
from cardwright.interpreter.narration import Narrator
from cardwright.playtest import batch
from cardwright.playtest.balance.report import Balance
from cardwright.playtest.lab.report import Comparison, Playtest
from tests.dsl.syntax.test_later_forms import shape
from tests.dsl.test_error_docs import codes_in_the_source
from tests.support import ROOT

FROZEN = ROOT / "tests" / "frozen"
# The manual has these words for other things, or says that they may change.
NOT_OFFERED = {"Narrator": {"card", "cards", "pile", "seat"}, "Tally": {"weighed"}}


def as_json(data):
    return json.loads(json.dumps(data))


def random_game(game, seed, most_moves=None):
    """The last state, and each decision's seat, number of legal moves and move."""
    state, generator, decisions = game.start(seed), random.Random(seed), []
    while state.player is not None and len(decisions) != most_moves:
        decisions.append((state.player, len(state.legal_moves()), state.random_move(generator)))
        state.play(decisions[-1][2])
    return state, decisions


def position(state):
    """Whose move it is and what they may do, the winners, and what each seat knows to lie where."""
    views = (state.view(seat) for seat in range(state.game.players))
    return {
        "history": state.history,
        "player": state.player,
        "moves": sorted(state.legal_moves()),
        "winners": state.outcome and list(state.outcome.winners),
        "seen": [[[pile.zone, pile.owner, list(pile.cards)] for pile in view.piles if pile.cards] for view in views],
    }


def cards(game):
    return as_json([asdict(game.card(name)) for name in dict.fromkeys(game.cards)])


def names(merged, block=None):
    """What a remix can lean on in a game, or in one of its blocks."""
    parts = (*merged.rules, *merged.definitions.values(), *merged.needs)
    # How much skill a game takes is a label without rules, which a playtest may correct.
    blocks = [each for each in merged.blocks if each.palette.group.id != "chance-skill"]
    kept = {id(part) for part in parts if block is None or (part.block and part.block.palette.id == block)}
    return sorted(
        {f'{rule.kind} "{rule.title.text}"' for rule in merged.rules if id(rule) in kept}
        | {_definition(name, each.line) for name, each in merged.definitions.items() if id(each) in kept}
        | {f"needs {need.name.text}" for need in merged.needs if id(need) in kept}
        | {f"block {each.palette.id}" for each in blocks if block is None}
    )


def _definition(name, line):
    """A setting comes with its value, since a few random games may never reach it."""
    return " ".join(line.span.text.split()) if line.form == "setting" else f"{line.form} {name}"


def reading(start, line):
    """The tree of a line, or None. A form that takes lines under it is read as if it had some."""
    for has_body in (True, False):
        tree = GRAMMAR.read(tokens(line), start, has_body)
        if not isinstance(tree, Stuck) and (tree.data in GRAMMAR.bodies) == has_body:
            return shape(tree)
    return None


def library_names():
    library = {id: block.library_file for id, block in palette.blocks().items() if block.library_file}
    return {id: names(load_rules(file).merged, id) for id, file in library.items()}


def offered():
    """The lists of names that programs use. A later release may add to each."""
    commands = typer.main.get_command(app()).commands
    kinds = {name: kind for name, kind in vars(events).items() if isinstance(kind, type) and is_dataclass(kind)}
    reports = TypeAdapter(Playtest | Comparison | Balance).json_schema()["$defs"]
    return (
        {"diagnostic codes": sorted(set(codes_in_the_source())), "cardwright": sorted(cardwright.__all__)}
        | {
            f"command {name}": sorted(
                flag for each in command.params for flag in (*each.opts, *each.secondary_opts) if flag.startswith("-")
            )
            for name, command in commands.items()
        }
        | {f"class {name}": _members(kind) for name, kind in _public().items() if isinstance(kind, type)}
        | {f"event {name}": sorted(field.name for field in fields(kind)) for name, kind in kinds.items()}
        | {f"report {name}": sorted(shape.get("properties", ())) for name, shape in reports.items()}
    )


def signatures():
    """Of each public function and method, and of the classes that a program makes itself."""
    found = {}
    for name, thing in _public().items():
        if inspect.isfunction(thing) or name in ("Batch", "Bot", "Expert", "Learning", "Narrator"):
            found[name] = _signature(thing)
        members = {member: getattr(thing, member, None) for member in _members(thing) if isinstance(thing, type)}
        found |= {f"{name}.{member}": _signature(each) for member, each in members.items() if inspect.isfunction(each)}
    return found


def _public():
    from_modules = {"Batch": batch.Batch, "replay": batch.replay, "Narrator": Narrator}
    return {name: getattr(cardwright, name) for name in cardwright.__all__} | from_modules


def _code_about(thing):
    """What its page of the manual shows as code. A name that stands only in the source is not offered."""
    page = ROOT / "docs" / ("bots.md" if ".playtest." in thing.__module__ else "api.md")
    return " ".join(re.findall(r"```.*?```|`.*?`", page.read_text(encoding="utf-8"), re.DOTALL))


def _members(kind):
    given = set(re.findall(r"[`.]([a-z_]+)\b", _code_about(kind))) - NOT_OFFERED.get(kind.__name__, set())
    own = (base for base in getattr(kind, "__mro__", ()) if base.__module__.startswith("cardwright"))
    return sorted(given & {name for base in own for name in (*vars(base), *inspect.get_annotations(base))})


def _signature(function):
    given = set(re.findall(r"\w+", _code_about(function)))
    named = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    named = [each for each in named if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    offered = [each for each in named if each.name in given or each.default is each.empty]
    return {
        "positional": [each.name for each in takewhile(offered.__contains__, named) if each.kind != each.KEYWORD_ONLY],
        "all": [each.name for each in offered],
        "required": [each.name for each in named if each.default is each.empty],
    }
