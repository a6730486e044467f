"""The rows of a game file that say whose rules these are. What a card claims of one game is not true of its remix."""

from dataclasses import dataclass

from cardwright.dsl.diagnostics import Diagnostic, Report
from cardwright.dsl.load import Variant
from cardwright.dsl.merge.canvas import read_canvas
from cardwright.dsl.merge.header import read_header
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import listed
from cardwright.dsl.syntax.parser import parse
from cardwright.dsl.syntax.tree import Text
from cardwright.dsl.typed.nodes import Checked
from cardwright.export.formats.prose import one_line

# Lines that tell how a game plays. They may well hold for a remix, and only its designer can say.
_DESCRIPTIONS = ("tagline", "introduction", "shows a designer", "you need")
_CANVAS_WORDS = {"narrative", "tests", "turnHistory"}
_FIELD = 4_000  # characters that a field of Propose a game takes


@dataclass(frozen=True)
class _Layer:
    """One file in a chain of remixes."""

    title: str
    labels: frozenset[str]  # the lines of the card that it gives, and `canvas`
    has_rules: bool


@dataclass(frozen=True)
class Credits:
    rows: dict[str, str]
    sources: list[str]


def card_lines(game: Checked, label: str) -> list[tuple[Text, str]]:
    """The lines of the game card with this label that are not blank, each with its words as they are exported."""
    return [(text, words) for text in game.merged.card.get(label, ()) if (words := one_line(game.say(text)))]


def credits_of(game: Checked, variant: Variant, report: Report) -> Credits:
    own, bases = _chain(game.merged.source)
    # For each label that the game does not give itself, the title of the nearest game that does.
    owners = {label: base.title for base in reversed(bases) for label in base.labels - own.labels}

    def said(label: str) -> list[str]:
        return [words for _, words in card_lines(game, label)]

    def mine(label: str) -> list[str]:
        return [] if label in owners else said(label)

    def theirs(label: str, lead: str) -> list[str]:
        words = ", ".join(said(label))
        return [f"{lead} {owners[label]}, on which this remix builds: {words}"] if words and label in owners else []

    version = mine("this version") or [f"A remix of {base.title}" for base in bases[:1]]
    if options := _options(variant):
        version = [f"{own.title}, {options}"]
    rows = {
        "Made by": _joined(mine("made by") + theirs("made by", "For")),
        "Rules from": _joined(mine("rules from") + theirs("rules from", "For") + theirs("source", "The rules of")),
        "This version": _sentences(version + mine("differs")) if mine("differs") else _joined(version),
        "Added": _joined(mine("added")),
    }
    kept = [f"`{label}`" for label in _DESCRIPTIONS if label in owners]
    if "canvas" in owners and read_canvas(game.merged.canvas, Report()).state.keys() & _CANVAS_WORDS:
        kept.append("`canvas`")
    if kept and own.has_rules and not game.merged.source.is_bundled:
        problem = f"this remix is exported with words that were written for another game: its {listed(kept)}"
        fix = "where they no longer hold, give the remix its own"
        report.add(Diagnostic(game.merged.title.span, "inherited-card", problem, fix, "note"))
    return Credits(rows, mine("source"))


def how_known(game: Checked) -> str:
    """A start for the field of Propose a game that asks how one knows the rules."""
    credited = credits_of(game, Variant(), Report())
    rows = [f"{label}: {credited.rows[label]}" for label in ("Made by", "Rules from") if credited.rows[label]]
    sources = [f"Written down at: {', '.join(credited.sources)}"] if credited.sources else []
    return "\n".join(["The rules are written out in Cardwright, which plays them.", *rows, *sources])[:_FIELD]


def _chain(source: Source) -> tuple[_Layer, list[_Layer]]:
    """The game, and those beneath it. A remix with its base's title and no rules, as import writes, is that game."""
    layers = []
    while True:
        header, lines = read_header(parse(source, Report()), source, Report())
        labels = frozenset(header.card) | {line.form for line in lines if line.form == "canvas"}
        has_rules = any(line.form not in ("canvas", "example") for line in lines)
        layers.append(_Layer(one_line(header.title.text), labels, has_rules))
        if header.base is None:
            break
        source = source.follow(header.base.text, header.base.span)
    own, *bases = layers
    while bases and own.title == bases[0].title and not own.has_rules:
        same = bases.pop(0)
        own = _Layer(own.title, own.labels | same.labels, same.has_rules)
    return own, bases


def _options(variant: Variant) -> str:
    settings = listed(f"{name} set to {value}" for name, value in variant.settings.items())
    changes = (("with", settings), ("without", listed(variant.without)))
    return one_line("; ".join(f"{word} {what}" for word, what in changes if what))


def _joined(texts: list[str]) -> str:
    return " ".join([_sentences(texts[:-1]), *texts[-1:]]).strip()


def _sentences(texts: list[str]) -> str:
    return " ".join(text if text.endswith((".", "?", "!")) else f"{text}." for text in texts)
