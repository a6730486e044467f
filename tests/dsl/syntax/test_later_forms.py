"""The grammar can gain forms, and every line that release 1.0 could read keeps its tree."""

from itertools import islice, takewhile

import lark
import pytest

from cardwright.dsl.diagnostics import Report
from cardwright.dsl.syntax import attempt, line_edits, line_errors, parser
from cardwright.dsl.syntax.grammar import GRAMMAR, Grammar
from cardwright.dsl.syntax.lalr import Stuck
from cardwright.dsl.syntax.tokens import tokens
from tests.dsl.syntax.lines import random_lines
from tests.dsl.syntax.release_1_0 import reader
from tests.support import ROOT, source

TEXT = (ROOT / "dsl" / "syntax" / "grammar.lark").read_text(encoding="utf-8")
# Forms of every awkward sort, added to those of 1.0.
GROWN = Grammar(
    TEXT[: TEXT.index("// ==== Later forms")]
    + """// ==== Later forms
%extend item: "card" STRING ["," INT "copies"]      -> card  // under it: card_part
     | "cards" "from" STRING                        -> cards_from
card_part: "while" "this" "is" "in" expr              -> aura  // under it: step
     | "says" STRING                                -> says
%extend zone_trait: "refills" ["to" sum] "from" expr -> refills
%extend step: "choose" "one"                        -> choose_one  // under it: step
     | "whenever" expr                              -> whenever  // under it: step
     | "end" "the" "turn"                           -> end_turn
     | "swap" expr "with" expr                      -> swap
     | "draw" expr                                  -> draw
     | "card" "costs" expr                          -> costs
     | "cards" "go" "round"                         -> go_round
     | "count" expr "as" expr                       -> count_as
     | "shuffle" expr "into" expr                   -> shuffle_into
     | path "sits" "out"                            -> sits_out
%extend amount: "lower" "of" group "and" group      -> lower
%extend atom: "this"                                -> this
%extend offer: "a" NAME                             -> combination
"""
)


def shape(tree):
    if isinstance(tree, lark.Tree):
        return f"{tree.data}({' '.join(map(shape, tree.children))})" if tree.data != "name" else tree.children[0]
    return str(tree or "-")


def in_full(tree):
    if isinstance(tree, lark.Tree):
        return tree.data, tree.meta.column, tree.meta.end_column, list(map(in_full, tree.children))
    return tree and (tree.type, tree.value, tree.column)


@pytest.mark.parametrize("grammar", [GRAMMAR, GROWN], ids=["today", "grown"])
@pytest.mark.parametrize("start", reader.STARTS)
@pytest.mark.long
def test_a_line_of_the_first_release_keeps_its_tree(grammar, start):
    words = sorted(filter(str.isalpha, grammar.keywords))
    later = sorted(set(words) - set(reader.keywords()))
    forms = set()
    for line in islice(
        random_lines(reader.parser().rules, reader.keywords(), start, seed=1, words=words + later * 8), 1000
    ):
        if then := reader.read(line, start):
            assert in_full(grammar.read(tokens(line), start)) == in_full(then), line
            if then.data in grammar.bodies:
                assert in_full(grammar.read(tokens(line), start, has_body=True)) == in_full(then), line
            forms.add(then.data)
    assert forms == {rule.alias or start for rule in reader.parser().rules if rule.origin.name == start}


def unreachable(grammar, forms):
    """Those of some forms, of lines or of their parts, that no line is read as: 1.0 reads each as something else."""
    missing = set(forms)

    def read(start, lines):
        for line in lines:
            for has_body in (False, True):
                tree = grammar.read(tokens(line), start, has_body)
                if not isinstance(tree, Stuck) and (tree.data in grammar.bodies or not has_body):
                    missing.difference_update(each.data for each in tree.iter_subtrees())

    for start in grammar.starts:
        for form in grammar.forms(start) & missing:
            read(
                start,
                islice(random_lines(grammar.tables.rules, grammar.tables.terminals, start, seed=2, form=form), 30),
            )
    for start in grammar.starts:
        read(
            start,
            takewhile(
                lambda _: missing,
                islice(random_lines(grammar.tables.rules, grammar.tables.terminals, start, seed=2), 10 * len(forms)),
            ),
        )
    return missing


def test_every_form_can_be_written():
    assert unreachable(GRAMMAR, {rule.alias for rule in GRAMMAR.tables.rules if rule.alias}) == set()


def test_a_form_that_cannot_be_written_is_noticed():
    assert unreachable(GROWN, {"draw", "this", "swap", "whenever", "lower"}) == {"draw", "this"}


@pytest.mark.parametrize(
    ("start", "line", "meaning"),
    [
        ("item", 'card "X", 4 copies', 'card("X" 4)'),
        ("item", 'cards from "cards.csv"', 'cards_from("cards.csv")'),
        ("item", "cards from deck", "cards(from)"),
        (
            "item",
            "zone a: shared, refills to 5 from refills",
            "zone(names(a) scope(shared) refills(number(5) refills))",
        ),
        ("card_part", "while this is in my board", "aura(my(board))"),
        ("step", "Choose One", "choose_one()"),
        ("step", "choose one from hand to keep", "choose(some_of(one hand) keep -)"),
        ("step", "end the turn", "end_turn()"),
        ("step", "end the", "call(end the)"),
        ("step", "draw 2", "call(draw number(2))"),
        ("step", "draw lower of a and b", "call(draw lower(a b))"),
        ("step", "swap a for b", "call(swap a joint(for) b)"),
        ("step", "swap a with b", "swap(a b)"),
        ("step", "swap a with highest rank", "call(swap with_highest(a rank))"),
        ("step", "swap a with highest rank with b", "swap(with_highest(a rank) b)"),
        ("step", "swap swap with lower", "swap(swap lower)"),
        ("step", "swap this with lower of lower and one", "swap(this lower(lower one))"),
        ("step", "card costs 3", "costs(number(3))"),
        ("step", "card costs", "call(card costs)"),
        ("step", "cards go round", "go_round()"),
        ("step", "count Jack as whenever", "count_as(Jack whenever)"),
        ("step", "shuffle into into into", "shuffle_into(into into)"),
        ("step", "sits sits out", "sits_out(sits)"),
        ("step", "play a run", "play(combination(run) -)"),
        ("step", "whenever x is 0", "call(whenever is(x number(0)))"),
    ],
)
def test_later_forms_live_beside_names_of_their_words(start, line, meaning):
    assert shape(GROWN.read(tokens(line), start)) == meaning


@pytest.mark.parametrize(
    ("line", "index", "word"),
    [
        ("swap a with", 3, "NAME"),
        ("end the game", 2, "turn"),
        ("end the game", 2, "plus"),
        ("choose one of", 2, "from"),
    ],
)
def test_a_mistake_is_that_of_the_reading_that_got_furthest(line, index, word):
    stuck = GROWN.read(tokens(line), "step")
    assert stuck.index == index
    assert word in stuck.expected


def test_a_line_of_words_that_each_read_two_ways_is_not_read_in_all_of_them():
    line = "swap " + " plus ".join(["this"] * 2000) + " with"
    assert GROWN.read(tokens(line), "step").index == 4001


def test_what_follows_from_the_grammar_grows_with_it():
    assert {"whenever", "swap", "count", "move"} <= set(GROWN.starters("step"))
    assert {"refills", "ordered"} <= GROWN.following(tokens("zone a: shared,"), "item")
    assert GROWN.reserved_starters == GRAMMAR.reserved_starters


def test_a_file_with_later_forms(monkeypatch):
    for module in (parser, attempt, line_edits, line_errors):
        monkeypatch.setattr(module, "GRAMMAR", GROWN)
    text = """
    card "Tinker", 2 copies
        while this is in my board
            whenever whenever is 0
                whenever 3
                choose one
                    end the trun
    """
    lines = parser.parse(source(text), report := Report())
    forms = ["card", "aura", "whenever", "call", "choose_one", "end_turn"]
    assert [line.form for line, _ in parser.every_line(lines)] == forms
    assert [(each.line, each.fix) for each in report.diagnostics] == [(6, 'did you mean "turn"?')]
