"""Which fonts a printout's letters call for."""

import unicodedata
from collections.abc import Iterator

from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.studio.paper.printout import Printout

_USUAL, _SYMBOLS, _CJK, _EMOJI = "Noto Sans", "Noto Sans Symbols", "Noto Sans CJK", "Noto Color Emoji"
ORDINARY = (_USUAL, _SYMBOLS)  # any computer has these letters
_OF_SCRIPT = {
    **dict.fromkeys(("CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH", "HANGUL"), _CJK),
    **dict.fromkeys(("LATIN", "GREEK", "CYRILLIC", "MODIFIER", "MICRO", "FEMININE", "MASCULINE"), _USUAL),
    "DEVANAGARI": "Noto Sans Devanagari",
    "REGIONAL": _EMOJI,  # half of a flag
}


def fonts_needed(printout: Printout) -> dict[str, dict[str, tuple[str, Span]]]:
    """By a free font that has them: the letters beyond ASCII, each with the first card that has it."""
    needed: dict[str, dict[str, tuple[str, Span]]] = {}
    for name, span, text in _texts(printout):
        for letter in dict.fromkeys(text):
            category = unicodedata.category(letter)
            if not letter.isascii() and (category[0] not in "CZM" or category == "Co"):
                needed.setdefault(_font_for(letter), {}).setdefault(letter, (name, span))
    return needed


def font_notes(printout: Printout) -> Iterator[Diagnostic]:
    """For HTML, whose fonts are those of whichever computer opens it."""
    for font, letters in fonts_needed(printout).items():
        if font not in ORDINARY:
            letter, (name, span) = next(iter(letters.items()))
            problem = f'"{letter}", in {name}, needs a font on the computer that prints it'
            yield Diagnostic(span, "needs-font", problem, f"if it shows as a box, install {font}", "note")


def _texts(printout: Printout) -> Iterator[tuple[str, Span, str]]:
    for made in printout.cards:
        figures = [part for each in (made.corner, *made.figures) if each for part in (each.number, each.label)]
        said = [each.text for each in (made.name, made.tags, *figures)] + [x.lead + x.text for x in made.words]
        yield made.card.face.name, made.card.span, "".join(said)
    parts = [*(printout.reference.parts if printout.reference else ()), *(x for p in printout.pages for x in p.parts)]
    said = [page.subtitle + page.facts + page.introduction for page in printout.pages]
    said += [part.lead + part.text + "".join(part.cells) for part in parts]
    yield "the rules", printout.span, printout.title + "".join(said)


def _font_for(letter: str) -> str:
    if unicodedata.category(letter) == "Co":  # a sign of Wingdings or the like, which means nothing in other fonts
        return "the font that it was copied from"
    script = unicodedata.name(letter, "").replace("-", " ").partition(" ")[0]
    if script in _OF_SCRIPT or letter.isalpha():
        return _OF_SCRIPT.get(script, f"Noto Sans {script.title()}")
    if unicodedata.east_asian_width(letter) == "W":
        return _EMOJI if unicodedata.category(letter)[0] == "S" else _CJK
    return _SYMBOLS
