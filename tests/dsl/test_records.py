from dataclasses import field

from cardwright.dsl.records import node, record


@record
class Pair:
    first: int
    second: tuple[int, ...]
    note: str = field(default="", compare=False)


@record
class Single:
    first: int


@record
class Other:
    first: int


@record
class Empty:
    pass


@node
class Itself:
    first: int


def test_records_are_equal_by_their_class_and_their_compared_fields():
    assert len({Pair(1, (2,), "a"), Pair(1, (2,), "b"), Pair(1, (3,)), Single(1), Single(1), Other(1)}) == 4
    assert Single(1) != 1 and Single(1) != Other(1) and Empty() == Empty()


def test_a_node_is_equal_only_to_itself():
    assert len({Itself(1), Itself(1)}) == 2
