"""Setting aside, as comments, the examples that a change makes untrue, and bringing them back."""

from collections.abc import Collection

from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.tools.rules_text import RulesText, last_row

HEADING = "# Set aside, since a change made it untrue:"


def examples(text: RulesText) -> list[Line]:
    return [item for item in text.items if item.form == "example"]


def set_aside(text: RulesText, numbers: Collection[int]) -> RulesText:
    """`numbers` count the file's examples from 0."""
    for example in reversed([each for number, each in enumerate(examples(text)) if number in numbers]):
        start = example.span.line - 1
        hidden = [f"# {row}" if row else "#" for row in text.written(example)]
        text = text.spliced(start, last_row(example), hidden).spliced(start, start, [HEADING])
    return text


def brought_back(text: RulesText) -> tuple[RulesText, set[int]]:
    """With every example in force; and the numbers of those that were not."""
    rows = set()
    for gone, found in enumerate(_aside(text)):
        start, stop = found.start - gone, found.stop - gone
        shown = [row[2:] for row in text.rows[start + 1 : stop]]
        text = text.spliced(start + 1, stop, shown).spliced(start, start + 1, [])
        rows.add(start + 1)
    return text, {number for number, each in enumerate(examples(text)) if each.span.line in rows}


def example_rows(text: RulesText) -> set[int]:
    """The indexes of all rows that hold an example, in force or not."""
    in_force = (range(each.span.line - 1, last_row(each)) for each in examples(text))
    return {row for rows in (*in_force, *_aside(text)) for row in rows}


def _aside(text: RulesText) -> list[range]:
    """The indexes of the rows of each, from its heading on. One that has been spoiled since is only a comment."""
    found, rows = [], text.rows
    for start in (at for at, row in enumerate(rows[:-1]) if row == HEADING):
        stop = start + 2
        while stop < len(rows) and (rows[stop] == "#" or rows[stop].startswith(("#  ", "# \t", "# #"))):
            stop += 1
        inner = RulesText("\n".join(row[2:] for row in rows[start + 1 : stop]))
        if rows[start + 1].lower().startswith("# example") and [item.form for item in inner.items] == ["example"]:
            found.append(range(start, stop))
    return found
