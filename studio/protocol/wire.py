"""Python's answers as JSON."""

import dataclasses
import json
from pathlib import Path

from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.dsl.files import held_name
from cardwright.dsl.source import GAMES
from cardwright.dsl.tools.fixes import fix_for
from cardwright.studio.protocol.wording import for_the_studio

BUNDLED = "bundled:"  # starts the name of a file that comes with Cardwright


def to_json(value: object) -> str:
    return json.dumps(value, default=_plain, separators=(",", ":"), allow_nan=False)


def file_name(name: str) -> str:
    """What the page calls a source: its name in the project, or such as `bundled:games/cuttle.rules`."""
    path = Path(name)
    return BUNDLED + path.relative_to(GAMES.parent).as_posix() if path.is_relative_to(GAMES.parent) else held_name(path)


def _plain(value: object) -> object:
    match value:
        case Span(file, line, column, end):
            return {"file": file_name(file), "line": line, "column": column, "end": end, "cell": value.cell}
        case Diagnostic(span, code, problem, fix, severity):
            words = {"problem": _short(problem), "fix": for_the_studio(_short(fix))}
            return {"place": span, "code": code, **words, "severity": severity, "mend": fix_for(value)}
        case set() | frozenset():
            return sorted(value)
    if dataclasses.is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
    raise TypeError(f"{type(value).__name__} has no form in JSON")


def _short(message: str) -> str:
    """Without the folder that Cardwright is installed in."""
    return message.replace(str(GAMES.parent / "_")[:-1], "")
