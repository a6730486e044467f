"""Telling what a whole column holds, since `3 Gold` or `x` means something only among its like."""

from collections import Counter
from typing import Literal

from cardwright.dsl import limits
from cardwright.dsl.cardlist import headings
from cardwright.dsl.cardlist.cells import NO, YES, Amount, Cell, amount, is_prose, words
from cardwright.dsl.cardlist.entry import Trait
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.spelling import fold

_WORDS_TO_A_NUMBER = 5  # a column with more than this many is of words, some of which happen to be digits


def kind_of(key: str, texts: list[str]) -> headings.Kind | Literal["ticks"]:
    """`texts` are the cells that have a value."""
    amounts = [found for found in map(amount, texts) if found]
    is_usual = headings.plain(key) in headings.NUMBERS
    if headings.plain(key) in headings.IDS:
        small = [each for each in amounts if not each.unit and abs(each.value or 0) <= limits.NUMBER and not each.doubt]
        return "numbers" if len(small) == len(texts) else "text"
    if not is_usual and not headings.holds_words(key) and all(fold(text) in YES | NO for text in texts):
        return "ticks"
    if headings.holds_prose(key):
        return "numbers" if len(amounts) == len(texts) and not any(each.unit for each in amounts) else "text"
    bare = sum(not each.unit for each in amounts)
    rest = sum(len(text) > 1 for text in texts if not amount(text))
    if not headings.holds_words(key) and (len(amounts) > rest or bare * _WORDS_TO_A_NUMBER > rest):
        return "numbers"
    if is_usual and (amounts or not rest) and key != "rank":
        return "numbers"
    if len({fold(word) for text in texts for word in words(text)}) > limits.CARDS:
        return "text"
    prose = sum(map(is_prose, texts))
    return "text" if prose * 4 > len(texts) and not headings.holds_words(key) else "words"


def traits(kind: headings.Kind, cells: list[Cell], decimal_comma: bool, report: Report) -> list[Trait]:
    if kind == "words":
        return [Trait(words(cell.text), cell.span) for cell in cells]
    amounts = [amount(cell.text, decimal_comma) if kind == "numbers" else None for cell in cells]
    _doubt([(cell, found) for cell, found in zip(cells, amounts, strict=True) if found], report)
    return [
        Trait(found.value if found and found.value is not None else cell.text, cell.span)
        for cell, found in zip(cells, amounts, strict=True)
    ]


def _doubt(amounts: list[tuple[Cell, Amount]], report: Report) -> None:
    """One warning of each sort for a column, at the first cell that earns it."""
    if doubted := [(cell, found) for cell, found in amounts if found.doubt]:
        cell, found = doubted[0]
        more = f", and so do {len(doubted) - 1} more in this column" if len(doubted) > 1 else ""
        fix = "write whole numbers in plain digits, or say under `cards from` that the column `holds text`"
        report.warn(cell.span, "card-list", f'"{cell.text}" {found.doubt}, so it counts as no number{more}', fix)
    units = Counter(found.unit for _, found in amounts if found.unit)
    if len(units) > 1:
        usual = units.most_common(1)[0][0]
        like = next(cell for cell, found in amounts if found.unit == usual)
        odd = next(cell for cell, found in amounts if found.unit not in ("", usual))
        problem = (
            f'"{odd.text}" and "{like.text}" (row {like.span.line}) count different things; only the number is read'
        )
        report.warn(odd.span, "card-list", problem, "give each thing a column of its own")
