import pytest

from cardwright.dsl.decoding import split_lines
from cardwright.dsl.tools.highlight import are_rules, marks
from tests.support import edited


def coloured(text):
    """The last line's marks."""
    lines = text.split("\n")
    [found] = marks(lines, len(lines))
    return " ".join(f"{lines[-1][mark.column - 1 : mark.end - 1]}/{mark.kind}" for mark in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "zone top: shared, face up  # 🃏",
            "zone/opener top/given shared/keyword face/keyword up/keyword # 🃏/comment",
        ),
        ('action draw "Draw"', 'action/opener draw/given "Draw"/title'),
        ('turn "T"\n  move top of deck to hand', "move/opener top/keyword of/keyword to/keyword"),
        ('turn "T"\n  says "{{ {n} पत्ते"', 'says/opener "{{ /text {n}/hole  पत्ते"/text'),
        ('turn "T"\n  give me an extra turn', "give/opener me/built-in an/keyword extra/keyword turn/keyword"),
        ('game "G"\n  made by "Me"', 'made/opener by/opener "Me"/text'),
        ('card "Elf"\n  cost 2, tags Guard', "2/number"),
        ('turn "T"\n  move top of', "move/opener top/keyword of/keyword"),
        ('turn "T"\n  says "open', 'says/opener "open/text'),
    ],
)
def test_words_are_told_apart(text, expected):
    assert coloured(text) == expected


def test_any_window_has_the_colours_that_the_whole_file_gives_it():
    lines = split_lines(edited("cuttle"))
    whole = list(marks(lines))
    assert all(list(marks(lines, at + 1, at + 3)) == whole[at : at + 3] for at in range(0, len(lines), 7))


def test_fragments_of_rules_are_told_from_other_text():
    assert are_rules(["only if any cards in deck", "", "# a note", "move card to scrap"])
    assert not are_rules(["mine.rules:13:51: error[unknown-name]: nothing is called"])
