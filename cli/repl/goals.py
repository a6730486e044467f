"""What the numbers on the table are heading for, and who shares a result, read from a game's endings."""

from collections.abc import Iterator

from cardwright.dsl.syntax.tree import Name, Number, Part, Phrase
from cardwright.dsl.typed.nodes import Checked, Effect, walk


def goals(rules: Checked) -> dict[str, str | int]:
    """For each `when A is at least B` of an ending: by A's name, B's name or number."""
    waiting = [
        line.parts[0] for rule in rules.merged.rules if rule.kind == "ending" for line in rule.lines if line.parts
    ]
    found: dict[str, str | int] = {}
    followed = set()
    for part in (inner for outer in waiting for inner in _alternatives(outer)):
        match part:
            case Name(key=key) if key in rules.values and key in rules.merged.definitions and key not in followed:
                followed.add(key)
                waiting.append(rules.merged.definitions[key].line.parts[1])
            case Phrase("at_least", (measured, goal)):
                name, target = _plain(measured), _plain(goal)
                if isinstance(name, str) and target is not None:
                    found.setdefault(name, target)
    return found


def _alternatives(part: Part) -> Iterator[Part]:
    if isinstance(part, Phrase) and part.form in ("and", "or"):
        for inner in part.parts:
            yield from _alternatives(inner)
    else:
        yield part


def _plain(part: Part) -> str | int | None:
    """`score`, `my score` and `highest of everyone's score` are all about the score."""
    match part:
        case Name():
            return part.key
        case Number():
            return part.value
        case Phrase("my" | "owned" | "highest", parts):
            return _plain(parts[-1])
    return None


def rivals(rules: Checked, seat: int) -> tuple[int, ...]:
    """The seats that win if this one gives up: the other side, where there is just one and all cannot win together."""
    sides = rules.sides
    wins = (each for each in walk(rules.endings) if isinstance(each, Effect) and each.op in ("winner", "loser"))
    if sides != 2 or any(each.args[0].data in ("everyone", (1 << rules.players) - 1) for each in wins):
        return ()
    return tuple(other for other in range(rules.players) if other % sides != seat % sides)
