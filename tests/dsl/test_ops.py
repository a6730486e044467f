"""What is declared of each operation is true of the terms that games are made of."""

import pytest

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import bundled_games
from cardwright.dsl.typed import ops, queries, terms
from tests.support import ROOT, on_a_table


def fits(type, sort):
    return sort in ("anything", type.kind) or (sort == "set" and type.is_set)


@pytest.mark.parametrize("name", bundled_games())
def test_every_argument_has_its_declared_type(name):
    game = load_rules(name)
    outermost = [term for statement in game.statements for term in queries.terms_of(statement)]
    outermost += [term for action in game.actions for term in action.option.terms]
    parts = [part for term in outermost for part in terms.parts(term)]
    assert parts
    for part in parts:
        assert all(map(fits, (arg.type for arg in part.args), part.declared.takes)), part
        if part.declared.gives is not None:
            assert part.type.like(part.declared.result(*(arg.type for arg in part.args))), part


def test_an_operation_has_to_say_whether_it_reads_hides_or_draws():
    with pytest.raises(TypeError, match="'reads', 'hides', and 'chance'"):
        ops.Op((), None, None)


@pytest.mark.parametrize("word", [*ops.FACTS, *ops.PROPERTIES])
def test_a_built_in_name_is_on_the_language_page(word):
    page = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
    assert f"`{word}`" in page or f"'s {word}`" in page


@pytest.mark.parametrize(
    ("effect", "chance"),
    [
        ("move top of deck to pile", False),
        ("shuffle deck", True),
        ("roll 1 die with 6 sides", True),
        ("move random of deck to pile", True),
        ("as random of everyone\n            move top of deck to my hand", True),
        ("repeat count of (Ace in random 3 of deck) times\n            move top of deck to pile", True),
    ],
)
def test_chance_is_found_wherever_it_stands(effect, chance):
    game = load_rules(on_a_table(f'block table\n    action go "Go"\n        {effect}\n'))
    assert queries.has_chance(game) is chance
