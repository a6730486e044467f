"""What one cell of a card list says: nothing, a number, yes or no, some words, or a text."""

import re
import unicodedata
from decimal import Decimal

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.records import record
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.card_words import word_for

NO_STORED_VALUE = "#FORMULA!"  # stands for a workbook's formula that has never been worked out
FAULTS = (NO_STORED_VALUE, "#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!")
YES = frozenset({"true", "yes", "y", "x", "✓", "✔", "☑", "✅", "wahr", "ja", "vrai", "oui", "verdadero", "sí"})
NO = frozenset({"false", "no", "n", "✗", "✘", "☐", "❌", "falsch", "nein", "faux", "non", "falso"})
TOTAL = re.compile(r"(?:(?:sub|grand) ?)?totals?(?: cards)?:?|sum:?", re.IGNORECASE)
_NOTHING = frozenset({"", "-", "--", "–", "—", "−", "n/a"})
# A spreadsheet takes a first apostrophe to mean "this is text". One that starts a word, as in 'Tis, is a letter.
_KEPT_AS_TEXT = re.compile(rf"'(?:[=+\-@#'–—−＝＋－＠]|//|(?:[0-9.,]+|n/a|{TOTAL.pattern})$)", re.IGNORECASE)
# Where the separator is a semicolon, a spreadsheet starts a new cell after each, and after a line break, quoted or not.
_FORMULA_WITHIN = r"""(?='*+"*+(?:[=@]|[+\-][^;\n]*[(|!]))"""
_AMOUNT = re.compile(
    r"(?P<sign>[+\-−–]?) ?(?P<before>[$€£¥₹]?) ?(?P<digits>[0-9]++(?:[.,'’ ][0-9]++)*+(?:[Ee]\+[0-9]{1,3})?)"
    r" ?(?P<unit>[^\W\d_]++(?: [^\W\d_]++)?\.?|[^\w\s\x00-\x7f]{1,2}|[%$])?"
)
_MOST_WORDS = 3  # in a tag; more are a phrase


@record
class Cell:
    written: str
    span: Span

    @property
    def text(self) -> str:
        return value_of(self.written)


@record
class Amount:
    value: int | None  # None if it is not whole, or can be read in two ways
    unit: str  # `gold`, for `3 Gold`
    doubt: str = ""  # why it has no value


def value_of(written: str) -> str:
    """Empty if the cell has no value."""
    if written.lower() in _NOTHING:
        return ""
    if "'" not in written:
        return written
    text = re.sub(f"(?<=[;\n])'{_FORMULA_WITHIN}", "", written)
    return text[1:] if _KEPT_AS_TEXT.match(text) else text


def as_text(text: str) -> str:
    """A cell that reads back as this text, and that no spreadsheet runs as a formula."""
    text = re.sub(f"(?<=[;\n]){_FORMULA_WITHIN}", "'", text.strip().replace("\r\n", "\n").replace("\r", "\n"))
    needs_mark = _KEPT_AS_TEXT.match(f"'{text}") and not re.match(r"[0-9.,]|'", text)
    return f"'{text}" if needs_mark or _KEPT_AS_TEXT.match(text) else text


def could_run(written: str) -> bool:
    is_formula = re.match(r"[=+\-@＝＋－＠]", written) and not re.fullmatch(r"[-=\w ]*|[+-][0-9.,]+", written)
    return bool(is_formula or re.match(r"=\w", written) or re.search(f"[;\n](?!'){_FORMULA_WITHIN}", written))


def amount(text: str, decimal_comma: bool = False) -> Amount | None:
    """`3`, `-3`, `3.0`, `1,000` or `3 Gold`."""
    if found := re.fullmatch(r"\(([0-9]{1,10})\)|([0-9]{1,10})-", text):  # as accountants write what is below 0
        return Amount(None, "", f"may be {found[1] or found[2]} or -{found[1] or found[2]}")
    found = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text[:200])) if len(text) <= 200 else None
    if found is None or fold(found["unit"] or "") == "x":
        return None
    digits, unit = found["digits"], fold(found["before"] or found["unit"] or "").rstrip(".")
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", digits) and (decimal_comma or "." in digits):
        return Amount(None, unit, f"may be {re.sub('[.,]', '', digits)} or about {digits[:-4]}")
    if grouped := re.fullmatch(r"([1-9][0-9]{0,2}([.,'’ ])[0-9]{3}(?:\2[0-9]{3})*)((?!\2)[.,][0-9]+)?", digits):
        digits = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    if not re.fullmatch(r"[0-9]+([.,][0-9]+)?([Ee]\+[0-9]+)?", digits):
        return None
    value = Decimal(digits.replace(",", "."))
    if value != value.to_integral_value():
        return Amount(None, unit, "is not a whole number")
    whole = int(min(value, Decimal(limits.NUMBER + 1)))
    return Amount(
        -whole if found["sign"] not in ("", "+") else whole, unit if len(unit) < 3 else unit.removesuffix("s")
    )


def is_plain_number(text: str) -> bool:
    found = amount(text)
    return found is not None and not found.unit


def words(text: str) -> tuple[str, ...]:
    """`Cheese, Rice` has two."""
    return tuple(piece.strip() for piece in re.split(r"[,;|/\n]", text) if word_for(piece))


def is_prose(text: str) -> bool:
    """Whether a cell is more than a few words that rules could name."""
    found = words(text)
    if not found or re.search(r"^[=@]|[:{}<>\\\"“]|\w\.\w{2}|\s.*[.!?…]$|^[0-9]+[-/.][0-9]", text[:500]):
        return True
    return any(len(piece) > 40 or len(piece.split()) > _MOST_WORDS for piece in found)
