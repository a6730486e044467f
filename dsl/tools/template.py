"""The text of a new rules file."""

import re
import textwrap
from pathlib import Path

from cardwright.dsl.spelling import listed
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.typed.nodes import Checked


def starter(title: str) -> str:
    """A small game that plays as it is."""
    template = Path(__file__).with_name("template.rules").read_text(encoding="utf-8")
    return template.replace("game TITLE", f"game {quote(title)}")


def remix_line(title: str, reference: str) -> str:
    name = reference if re.fullmatch(r"[a-z]+(-[a-z0-9]+)*", reference) else quote(reference)
    return f"remix {quote(title)} of {name}"


def remix(title: str, base: Checked, reference: str) -> str:
    """A remix that plays just like its base, and shows what can be changed."""
    merged = base.merged
    lines = [
        "language 1",
        "",
        remix_line(title, reference),
        '# To change the game card, indent a line here, such as: tagline "what is different"',
        "",
        "# Whatever you leave alone stays as it was.",
    ]
    settings = [each.line.span.text for each in base.settings]
    if settings:
        lines += ["", "# CHANGE A NUMBER. These are the game's settings, as they stand now.", *settings]
    titles = list(dict.fromkeys(quote(rule.title.text) for rule in merged.rules))
    if not titles:
        return "\n".join(lines) + "\n"
    lines += ["", "# TAKE A RULE OUT, by removing the # from the line that starts with `without`."]
    lines += textwrap.wrap(f"The titles are {listed(titles)}.", 110, initial_indent="# ", subsequent_indent="# ")
    action = next((rule for rule in reversed(merged.rules) if rule.kind == "action" and rule.block), None)
    lines.append(f"# without {quote(action.title.text) if action else titles[-1]}")
    if action and action.block:
        heading = " ".join(
            ["block", action.block.palette.display, *([quote(action.block.title.text)] if action.block.title else [])]
        )
        lines += [
            "",
            "# REWRITE A RULE by giving it again under its title, or ADD ONE under a new title. Here is one to copy.",
        ]
        lines += [f"# {heading}", f"#     action {action.names[0].text} {quote(action.title.text)}"]
        lines += [f"# {line}" for line in _written(action.lines, 2)]
    return "\n".join(lines) + "\n"


def _written(lines: tuple[Line, ...], depth: int) -> list[str]:
    return [each for line in lines for each in ("    " * depth + line.span.text, *_written(line.body, depth + 1))]
