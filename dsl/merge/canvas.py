"""The `canvas` section: what boardgameBuilder keeps about a design, beside its blocks. It never changes play."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import Report, Span
from cardwright.dsl.records import record
from cardwright.dsl.spelling import did_you_mean, fold, listed
from cardwright.dsl.syntax.tree import Line, Name, Number, Text

MATCHES = ("yes", "partly", "no")
USUAL_SOURCE = "knowledge-base"


class _Shape(NamedTuple):
    values: str  # a pattern over `t` for a text and `n` for a number
    example: str
    repeats: bool = False
    under: Mapping[str, "_Shape"] = {}


_TEST = {
    "felt": _Shape("t+", '"sneaky", "tense"', True),
    "matched": _Shape("t", '"partly"'),
    "note": _Shape("t", '"One thing we would change"', True),
}
_FEEDBACK = {"says": _Shape("t", '"A line of feedback"', True), "source": _Shape("t", f'"{USUAL_SOURCE}"')}
_CANVAS = {
    "feelings": _Shape("t+", '"tense", "clever"', True),
    "answer": _Shape("t|ttt", '"hand-management", "hand-size", "medium"', True),
    "other answers": _Shape("t", '"none"'),
    "narrative": _Shape("t", '"A line on how our game plays"', True),
    "test": _Shape("t", '"hidden-hands"', True, _TEST),
    "feedback": _Shape("n", "1", True, _FEEDBACK),
    "final feedback": _Shape("n", "2", True, _FEEDBACK),
    "iterations": _Shape("n", "2"),
    "marked": _Shape("t", '"complete"'),
    "previous feelings": _Shape("t+", '"tense", "clever"', True),
    "previous group": _Shape("t+", '"timing", "take-turns"', True),
    "block order": _Shape("t+", '"trick-taking", "bidding"', True),
    "raw test": _Shape("tt", '"its key", "{}"', True),
    "raw feedback": _Shape("t", '"{}"', True),
}


@dataclass
class Canvas:
    state: dict[str, Any] = field(default_factory=dict)  # the keys of the saved state that the lines give
    block_order: list[str] = field(default_factory=list)  # ids, where a group's order is not the palette's
    closed: bool = False  # no answers are to be worked out from the rules
    answered: dict[tuple[str, str], Span] = field(default_factory=dict)  # by block and question


@record
class _Fact:
    label: str
    texts: tuple[Text, ...]
    number: int
    under: tuple["_Fact", ...]
    span: Span

    def said(self, label: str) -> list[str]:
        return [text.text for fact in self.under if fact.label == label for text in fact.texts]


def read_canvas(lines: Iterable[Line], report: Report) -> Canvas:
    """What the lines under `canvas` say. A line with a mistake is reported and left out."""
    reader = _Reader(report)
    for fact in _facts(lines, _CANVAS, "canvas", report):
        reader.take(fact)
    return reader.canvas


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number[:20]} is not a number that JSON can hold")
    return value


STRICT_JSON = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)


def group_value(group: str, ids: list[str]) -> str | list[str]:
    """A group's blocks as the saved state holds them: a bare id in a group that takes only one."""
    single = any(entry["id"] == group and not entry["multi"] for entry in palette.data()["groups"])
    return ids[0] if single and len(ids) == 1 else ids


def feelings() -> dict[str, str]:
    """Each feeling's display name, by id."""
    return {feeling["id"]: feeling["display"] for feeling in palette.data()["feelings"]}


def _facts(lines: Iterable[Line], shapes: Mapping[str, _Shape], owner: str, report: Report) -> Iterator[_Fact]:
    seen = set()
    for line in lines:
        if line.form == "broken":
            continue
        words = [part for part in line.parts if isinstance(part, Name)]
        label = " ".join(word.key for word in words) or line.form
        span = line.span.part(words[0].span.column, words[-1].span.end) if words else line.span
        given = "".join("t" if isinstance(part, Text) else "n" for part in line.parts[len(words) :])
        shape = shapes.get(label)
        if not shapes:
            report.error(line.span, "indentation", f"`{owner}` takes no lines under it", "line it up with that line")
        elif shape is None:
            fix = did_you_mean(label, shapes, f"its lines are {listed(shapes)}")
            report.error(span, "unknown-label", f'`{owner}` has no line called "{label}"', fix)
        elif not re.fullmatch(shape.values, given):
            report.error(line.span, "syntax", f"`{label}` is written another way", f"as in `{label} {shape.example}`")
        elif label in seen and not shape.repeats:
            report.error(span, "duplicate", f"`{owner}` has one `{label}`", "remove one")
        else:
            seen.add(label)
            texts = tuple(part for part in line.parts if isinstance(part, Text))
            number = sum(part.value for part in line.parts if isinstance(part, Number))
            yield _Fact(label, texts, number, tuple(_facts(line.body, shape.under, label, report)), line.span)


class _Reader:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.canvas = Canvas()
        self.state = self.canvas.state

    def take(self, fact: _Fact) -> None:
        state, words = self.state, [text.text for text in fact.texts]
        match fact.label:
            case "feelings":
                known = {name: id for id, display in feelings().items() for name in (id, display)}
                chosen = [self._one_of(text, known, "a feeling of boardgameBuilder's") for text in fact.texts]
                state.setdefault("chosenFeelings", []).extend(known[name] for name in chosen if name)
            case "answer":
                self._answer(fact)
            case "other answers":
                self.canvas.closed = bool(self._one_of(fact.texts[0], ["none"], "what `other answers` takes"))
            case "narrative":
                state["narrative"] = f"{state['narrative']}\n{words[0]}" if "narrative" in state else words[0]
                if re.search("```json$", words[0], re.MULTILINE):
                    problem = "boardgameBuilder cannot open a design that it saved with this line in its narrative"
                    self.report.warn(fact.span, "fence", problem, "take out the three backticks")
            case "test":
                matched = [each.texts[0] for each in fact.under if each.label == "matched"]
                verdict = self._one_of(matched[0], MATCHES, "how well a test can match") if matched else None
                note = "\n".join(fact.said("note"))
                self._put("tests", fact, {"feelings": fact.said("felt"), "match": verdict, "note": note})
            case "raw test":
                self._put("tests", fact, self._raw(fact.texts[1]))
            case "feedback" | "final feedback":
                entry = {
                    "turn": fact.number,
                    "narration": "\n".join(fact.said("says")),
                    "source": next(iter(fact.said("source")), USUAL_SOURCE),
                    "kind": "turn" if fact.label == "feedback" else "complete",
                }
                state.setdefault("turnHistory", []).append(entry)
            case "raw feedback":
                state.setdefault("turnHistory", []).append(self._raw(fact.texts[0]))
            case "iterations":
                state["turnNumber"] = fact.number
            case "marked":
                state["locked"] = bool(self._one_of(fact.texts[0], ["complete"], "how a design can be marked"))
            case "previous feelings":
                state.setdefault("previousFeelings", []).extend(words)
            case "previous group":
                self._put("previousMechanics", fact, group_value(words[0], words[1:]))
            case "block order":
                ids = [self._one_of(text, palette.blocks(), "a block's id") for text in fact.texts]
                self.canvas.block_order += filter(None, ids)

    def _put(self, key: str, fact: _Fact, value: object) -> None:
        entries, name = self.state.setdefault(key, {}), fact.texts[0]
        if name.text in entries:
            self.report.error(name.span, "duplicate", f'"{name.text}" stands here twice', "remove one")
        entries.setdefault(name.text, value)

    def _one_of(self, text: Text, known: Iterable[str], what: str) -> str | None:
        found = next((name for name in known if fold(name) == text.key), None)
        if found is None:
            self.report.error(text.span, "unknown-name", f'"{text.text}" is not {what}', _choose(text, known))
        return found

    def _answer(self, fact: _Fact) -> None:
        answers = self.state.setdefault("answers", {}).setdefault(fact.texts[0].text, {})
        if len(fact.texts) == 1:
            return
        block, question, value = fact.texts
        if question.text in answers:
            self.report.error(question.span, "duplicate", f'"{question.text}" is answered twice', "remove one")
            return
        answers[question.text] = value.text
        self.canvas.answered[block.text, question.text] = value.span
        # Only a warning: boardgameBuilder keeps answers that it does not know, and a later release may know them.
        asked = palette.data()["questions"]
        options = {each["key"]: [option["value"] for option in each["options"]] for each in asked.get(block.text, ())}
        for text, known, problem in (
            (block, asked, f'boardgameBuilder asks nothing about "{block.text}"'),
            (question, options, f'"{block.text}" has no question "{question.text}"'),
            (value, options.get(question.text, ()), f'"{value.text}" is not an answer to "{question.text}"'),
        ):
            if text.text not in known:
                self.report.warn(text.span, "unknown-answer", problem, _choose(text, known))
                break

    def _raw(self, text: Text) -> dict[str, Any]:
        try:
            value = STRICT_JSON.decode(text.text)
        except (ValueError, RecursionError):
            value = None
        if isinstance(value, dict):
            return value
        self.report.error(text.span, "syntax", "this is not a JSON object", "undo the change to it, or remove the line")
        return {}


def _choose(text: Text, known: Iterable[str]) -> str:
    names = list(known)
    quoted = listed((f'"{name}"' for name in names), "or")
    return did_you_mean(text.text, names, f"write {quoted}" if len(names) <= 30 else "")
