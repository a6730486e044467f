"""Write the TextMate grammar from the language's own: `python -m editors.textmate`."""

import json
from pathlib import Path

from cardwright.dsl.check import everyday
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.keywords import CARD_LABELS, MOSTLY_NAMES

FILE = Path(__file__).parent / "vscode" / "syntaxes" / "cardwright.tmLanguage.json"
_OF_ABILITIES = {"this", "its", "made", "actor"}
_NAME = r'"(?:[^"\\]|\\.)*"'


def _captures(*scopes: str) -> dict[str, object]:
    return {str(at): {"name": f"{scope}.cardwright"} for at, scope in enumerate(scopes, 1)}


def _any_of(words: set[str]) -> str:
    return rf"(?i:{'|'.join(sorted(words))})(?![\w-])"


def _quoted(opening: str, closing: str) -> dict[str, object]:
    inside = [
        {"name": "constant.character.escape.cardwright", "match": r"\\.|\{\{|\}\}"},
        {"name": "variable.other.cardwright", "match": r'\{[^{}"]*\}'},
    ]
    return {"name": "string.quoted.double.cardwright", "begin": opening, "end": f"{closing}|$", "patterns": inside}


def grammar() -> str:
    starts = [start for start in GRAMMAR.starts if start != "braces"]
    starters = {word for start in starts for word in GRAMMAR.starters(start)}
    words = {word for word in GRAMMAR.keywords if word.isalpha()} - MOSTLY_NAMES
    patterns = [
        {"name": "comment.line.number-sign.cardwright", "match": "#.*"},
        {"match": rf"^\s*((?i:card))\s+({_NAME})", "captures": _captures("keyword.control", "entity.name.type")},
        _quoted('"', '"'),
        _quoted("[“„]", '["“”]'),
        {"name": "support.type.property-name.cardwright", "match": rf'^\s+{_any_of(set(CARD_LABELS))}(?=\s*["“„])'},
        {"name": "keyword.control.cardwright", "match": rf"^\s*{_any_of(starters | set(everyday.PROCEDURES))}"},
        {"name": "variable.language.cardwright", "match": rf"(?<![\w-]){_any_of(_OF_ABILITIES)}"},
        {"name": "constant.numeric.cardwright", "match": r"(?<![\w-])(?:-?[0-9]+|(?:[0-9]+|[AJQK])[CDHS♣♦♥♠])(?!\w)"},
        {"name": "keyword.other.cardwright", "match": rf"(?<![\w-]){_any_of(words)}"},
    ]
    whole = {"name": "Cardwright", "scopeName": "source.cardwright", "fileTypes": ["rules"], "patterns": patterns}
    return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    FILE.write_text(grammar(), encoding="utf-8")
