"""What is wrong with a line that the grammar cannot read.

Each common mistake is a small edit. The first edit that makes the line readable names the mistake, and reading goes
on with the mended line.
"""

from dataclasses import replace
from itertools import pairwise

from cardwright.dsl.advice import Advice
from cardwright.dsl.diagnostics import Diagnostic
from cardwright.dsl.records import record
from cardwright.dsl.spelling import listed
from cardwright.dsl.syntax.attempt import Attempt, label_length, named
from cardwright.dsl.syntax.card_slips import reworded
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.indentation import Row
from cardwright.dsl.syntax.keywords import PHRASEBOOK
from cardwright.dsl.syntax.lalr import Stuck, Tree
from cardwright.dsl.syntax.line_edits import GUESSED, PLAIN
from cardwright.dsl.syntax.tokens import Token, quote

_KINDS = {"NAME": "a name", "INT": "a number", "STRING": "text in quotation marks"}
PLACES = {
    "item": ("at the left margin or directly inside a block", "move it to the left"),
    "step": ("inside a rule", 'indent it under a line such as `action draw "Draw"`'),
    "info": ("on the game card", "indent it under the `game` line"),
    "card_line": ("with the cards", "indent it under the `cards` line"),
    "card_part": ("on a card", 'indent it under a line such as `card "Its name"`'),
    "class_line": ("in a ranking", "indent it under a line such as `ranking poker: best 5 cards`"),
    "example_step": ("in an example", 'indent it under a line such as `example "Title"`'),
}
_LONGEST_MENDED = 120  # tokens; each edit reads the whole line again
_MOST_EDITS = 3


@record
class Explanation:
    diagnostics: tuple[Diagnostic, ...]
    tree: Tree | None = None  # of the mended line


def explain(row: Row, start: str, stuck: Stuck) -> Explanation:
    attempt = Attempt(row.tokens, row.span, start, stuck, bool(row.children), row.file_words)
    if len(row.tokens) > _LONGEST_MENDED:
        return Explanation((_unreadable(attempt),))
    found = _reworded(attempt) or _misplaced(attempt) or _how_long(attempt) or _mend(attempt, _MOST_EDITS)
    return found or Explanation((_no_ability(attempt) or _unreadable(attempt),))


def explain_opener(row: Row, start: str, form: str) -> Explanation | None:
    """For a line with lines under it that reads as a form which takes none, such as `else` or `on play`."""
    attempt = Attempt(row.tokens, row.span, start, Stuck(0, frozenset()), True, row.file_words)
    mended = _reworded(attempt) or (_mend(attempt, 1) if form == "call" else None)
    if mended and mended.tree and mended.tree.data in GRAMMAR.bodies:
        return mended
    step = GRAMMAR.read(row.tokens, "step", True)
    if form == "traits" and not isinstance(step, Stuck) and step.data in GRAMMAR.bodies:
        return _misplaced(attempt)
    unknown = _no_ability(attempt) if _does_something(row.children[0]) else None
    return Explanation((unknown,)) if unknown else None


def explain_label(row: Row) -> Explanation:
    """For a line under `choose one` that has lines under it, and no quotation marks."""
    text = quote(row.span.text.rstrip(":").lstrip("-*• "))
    problem = "the label of a thing to choose needs double quotation marks round it"
    tree = GRAMMAR.read([Token("STRING", text, row.span.column)], "step", True)
    diagnostic = Diagnostic(row.span, "missing-quotes", problem, Advice.of(f"write {text}", text))
    return Explanation((diagnostic,), None if isinstance(tree, Stuck) else tree)


def _does_something(row: Row) -> bool:
    return row.tokens[0].key in {"draw", *GRAMMAR.starters("step")} - {"says"}


def _reworded(line: Attempt) -> Explanation | None:
    for edit in reworded(line):
        tree = GRAMMAR.read(edit.tokens, line.start, line.has_body)
        if isinstance(tree, Stuck) or (tree.data == "traits" and not line.may_be_traits):
            continue
        if tree.data in GRAMMAR.bodies or not line.has_body:
            return Explanation((edit.diagnostic,), tree)
    return None


def _how_long(line: Attempt) -> Explanation | None:
    """For a line that goes wrong after `sit out`."""
    words = [token.key for token in line.tokens[: line.at]]
    if line.at == len(line.tokens) or {("sit", "out"), ("sits", "out")}.isdisjoint(pairwise(words)):
        return None
    fix = "write `until the round ends`, `until the phase ends`, or nothing, and `bring back everyone` later"
    span = line.place(line.at, len(line.tokens))
    return Explanation((Diagnostic(span, "syntax", "this does not say how long the player sits out", fix),))


def _no_ability(line: Attempt) -> Diagnostic | None:
    if line.start != "card_part" or not line.has_body or line.tokens[0].key in GRAMMAR.starters("card_part"):
        return None
    fix = "write, say, `after this is played`, `after this leaves my board` or `while this is in my board`"
    return Diagnostic(line.span, "syntax", "an ability does not open like this", fix)


def home(found: list[Token], has_body: bool = False) -> tuple[str, Tree] | None:
    """The start symbol that reads a line by its keywords, if one does."""
    for start in (each for each in PLACES if each != "class_line"):  # which has no keyword, and reads any one word
        tree = GRAMMAR.read(found, start, has_body)
        if not isinstance(tree, Stuck) and tree.data != "call" and (tree.data != "fact" or label_length(found)):
            return start, tree
    return None


def _misplaced(line: Attempt) -> Explanation | None:
    found = home(line.tokens, line.has_body)
    if found is None or line.start == "braces":
        return None
    ability = found[0] == "card_part" and found[1].data in GRAMMAR.bodies
    if (line.start, line.tokens[0].key) in PHRASEBOOK and not (ability and line.start == "item"):
        return None
    place, fix = PLACES[found[0]]
    if (line.start, found[0]) == ("card_part", "step"):
        standing = found[1].data in ("change", "change_of", "count_as", "forbid", "show")
        opening = "while this is in my board" if standing else "after this is played"
        place, fix = "inside an ability", f"indent it under a line that says when, such as `{opening}`"
    elif ability:
        fix += " or `every Guard card`"
    problem = f"this line belongs {place}"
    return Explanation((Diagnostic(line.span, "misplaced", problem, fix),))


def _mend(line: Attempt, edits: int) -> Explanation | None:
    further = []
    for mistake in (*PLAIN, *GUESSED):
        for edit in mistake(line):
            tree = line.read(edit)
            if isinstance(tree, Stuck):
                gained = (len(line.tokens) - line.at) - (len(edit.tokens) - tree.index)
                if mistake in PLAIN and gained + (edit.tokens[0].key != line.tokens[0].key) > 0:
                    further.append((edit, tree))
            elif tree is not None:
                return Explanation((edit.diagnostic,), tree)
        # A line can hold several plain mistakes, as `if score > 3:` does.
        while further and edits > 1:
            edit, stuck = further.pop(0)
            rest = _mend(replace(line, tokens=edit.tokens, stuck=stuck), edits - 1)
            if rest and not _undoes(edit.diagnostic, rest.diagnostics[0]):
                return Explanation((edit.diagnostic, *rest.diagnostics), rest.tree)
    return None


def _undoes(first: Diagnostic, second: Diagnostic) -> bool:
    """Whether the gap that taking a word out leaves is itself complained of. Such advice is never right."""
    beside = second.span.column <= first.span.end and first.span.column <= second.span.end
    spans_gap = second.span.column < first.span.column or not second.span.text.strip()
    return first.code == "extra-word" and beside and (spans_gap or second.code == "missing-word")


def _unreadable(line: Attempt) -> Diagnostic:
    """When no edit helps: what could have come next, and what such a line looks like."""
    first, expected = line.tokens[0], line.stuck.expected
    wanted = [kind for terminal, kind in _KINDS.items() if terminal in expected]
    if not {"NAME", "INT"} <= expected:
        wanted += [named(word) for word in GRAMMAR.words_among(expected)]
    hints = [f"it could go on with {listed(wanted, 'or')}"] if 0 < len(wanted) <= 5 else []
    if entry := PHRASEBOOK.get((line.start, first.key)):
        hints.append(f"such a line looks like `{entry.example}`")
    elif line.start == "card_part":
        hints = ["a card's numbers and words look like `cost 2, tags Undead, Guard`"]
    elif line.is_call:
        hints = [f"if the game has a line `to {first.text} …`, follow it; if not, use `move`, `set` or another effect"]
    if line.at == len(line.tokens):
        return Diagnostic(line.place(line.at, line.at), "unfinished-line", "this line stops short", "; ".join(hints))
    token, span = line.tokens[line.at], line.place(line.at, line.at + 1)
    if token.kind == "unclosed":
        fix = "a text starts and ends on one line; for a longer one, start each line with the same word"
        return Diagnostic(span, "unclosed-quote", "this quotation mark has no partner", fix)
    if line.span.text.startswith(("//", "/*", "--")):
        fix = Advice.of("write # in front of it", "#", "before")
        return Diagnostic(line.span, "other-wording", "a comment starts with #", fix)
    if line.span.text.startswith("```"):
        fix = Advice.of("take it out", "")
        return Diagnostic(line.span, "extra-sign", "this line came along when the rules were pasted", fix)
    if line.at == 0 and line.start not in ("braces", "card_part"):
        starters = [f"`{word}`" for start, word in PHRASEBOOK if start == line.start]
        fix = f"lines here start with {listed(starters, 'or')}"
        if line.start in ("item", "step", "info") or token.kind == "sign":
            fix = "if it is a note, put # in front of it"
        if line.start == "item":
            fix += "; if it is part of a rule, indent it"
        return Diagnostic(span, "syntax", f"a line here cannot start with {named(token.text)}", fix)
    return Diagnostic(span, "syntax", f"{named(token.text)} does not fit here", "; ".join(hints))
