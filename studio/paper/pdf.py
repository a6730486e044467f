"""A printout as a PDF, which Typst sets. It is handed the texts as JSON, so none can be taken for its markup."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import typst

from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.studio.paper import design
from cardwright.studio.paper.fitting import BOLD, breakable
from cardwright.studio.paper.fonts import ORDINARY, fonts_needed
from cardwright.studio.paper.markup import Element, tag, written
from cardwright.studio.paper.printout import Printout
from cardwright.studio.paper.typesetting import BODY, EDGE, FIGURE, GAP, PANEL, SetCard
from cardwright.workbench.printing.deck import no_picture
from cardwright.workbench.printing.pictures import Picture

_TEMPLATES = ("printout.typ", "cards.typ", "pages.typ", "letters.typ")
_FILLED = ("own", "numbered")  # the designs whose emblem stands on their colour
_LINE = 20  # ems in a column of the rulebook, at least


def pdf(printout: Printout, font_folders: Sequence[Path] = ()) -> tuple[bytes, list[Diagnostic]]:
    """With warnings of the pictures that could not be decoded after all, and of the letters that no font has."""
    needed = fonts_needed(printout)
    # One of Typst's own fonts has Devanagari's letters, but joins them wrongly. So other scripts do without its fonts.
    installed = typst.Fonts(include_embedded_fonts=False, font_paths=list(font_folders))
    is_enough = needed.keys() - set(ORDINARY) and _can_set(["A"], installed)
    fonts = installed if is_enough else typst.Fonts(font_paths=list(font_folders))
    with tempfile.TemporaryDirectory() as folder:
        job = _Job(Path(folder), printout, fonts)
        try:
            made = job.compiled()
        except typst.TypstError:
            if not job.drop_broken_pictures():
                raise
            made = job.compiled()
    missing = (_missing(font, letters, fonts if font in ORDINARY else installed) for font, letters in needed.items())
    return made, [*job.warnings, *filter(None, missing)]


class _Job:
    """Its folder is all that Typst may read."""

    def __init__(self, folder: Path, printout: Printout, fonts: typst.Fonts) -> None:
        self.folder, self.printout, self.fonts = folder, printout, fonts
        self.cards, self.warnings = printout.cards, list[Diagnostic]()
        self.files: dict[Picture, str] = {}
        for name in _TEMPLATES:
            (folder / name).write_bytes(Path(__file__).with_name(name).read_bytes())

    def compiled(self) -> bytes:
        printout, layout = self.printout, self.printout.layout
        data = {
            "title": printout.title,
            "layout": {name: getattr(layout, name) for name in ("card", "sheet", "bleed", "starts")},
            "room": {"edge": EDGE, "body": BODY, "panel": PANEL, "gap": GAP, "figure": FIGURE},
            "marks": layout.marks(),
            "colours": self._colours("black"),
            "rosette": self._drawn(design.rosette(), "black", "--gold"),
            "cards": [self._card(each) for each in self.cards],
            "reference": printout.reference and _with_breaks(asdict(printout.reference), 78 / printout.reference.size),
            "sheets": [asdict(each) for each in printout.sheets],
            "pages": [_with_breaks(asdict(each), _LINE) for each in printout.pages],
        }
        (self.folder / "printout.json").write_text(json.dumps(data), "utf-8")
        made = typst.compile(self.folder / _TEMPLATES[0], root=self.folder, font_paths=self.fonts, pdf_tags=False)
        assert isinstance(made, bytes)
        return made

    def drop_broken_pictures(self) -> bool:
        broken = {picture for picture, name in self.files.items() if not self._decodes(name)}
        self.warnings += [no_picture(each.card, "is damaged") for each in self.cards if each.card.picture in broken]
        self.cards = [each.without_picture() if each.card.picture in broken else each for each in self.cards]
        return bool(broken)

    def _decodes(self, name: str) -> bool:
        (trial := self.folder / "trial.typ").write_text(f'#image("{name}", width: 1cm)', "utf-8")
        try:
            typst.compile(trial, root=self.folder, font_paths=self.fonts)
        except typst.TypstError:
            return False
        return True

    def _file(self, picture: Picture) -> str:
        if picture not in self.files:
            self.files[picture] = f"{len(self.files)}.{picture.kind.partition('+')[0]}"
            (self.folder / self.files[picture]).write_bytes(picture.data)
        return self.files[picture]

    def _variables(self, colour: str) -> dict[str, str]:
        """Without bleed the paper is left white, which takes no ink."""
        return design.variables(colour) | ({} if self.printout.layout.has_bleed else {"--paper": "#ffffff"})

    def _colours(self, colour: str) -> dict[str, str]:
        known = self._variables(colour)
        return {name[2:]: design.resolved(value, known) for name, value in known.items() if name != "--serif"}

    def _drawn(self, drawing: Element, colour: str, paint: str) -> str:
        """An SVG file that needs no style sheet: each shape is given what face.css says of its class."""
        sky = f'.face-landscape[data-sky="{drawing.attributes.get("data-sky")}"]'
        known = self._variables(colour) | design.declared(".face-landscape") | design.declared(sky)

        def painted(node: Element | str) -> Element:
            assert isinstance(node, Element)
            kind, attributes = node.attributes.get("class"), dict(node.attributes)
            for scope in (".card-face svg", ".card-back", ".face-landscape", sky) if kind else ():
                rule = design.declared(f"{scope} .{kind}")
                attributes |= {name: design.resolved(value, known) for name, value in rule.items()}
            return Element(node.name, attributes, tuple(map(painted, node.children)))

        is_open_air = "data-sky" in drawing.attributes
        ground = tag("rect", "", width="100", height="100", fill=design.resolved("var(--sky)", known))
        svg = tag(
            "svg",
            "",
            ground if is_open_air else None,
            *map(painted, drawing.children),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=drawing.attributes["viewBox"],
            fill=design.resolved(known[paint], known),
        )
        return self._file(Picture("svg", written(svg).encode()))

    def _card(self, made: SetCard) -> dict[str, object]:
        face, picture = made.card.face, made.card.picture
        is_own = face.design == "own"
        art = made.drawing and self._drawn(made.drawing, face.colour, "--fill" if is_own else "--ink")
        emblem = self._drawn(design.emblem(face.symbol), face.colour, "--on" if face.design in _FILLED else "--ink")
        line = (BODY if is_own else PANEL) / BOLD
        return {
            "design": face.design,
            "index": face.index,
            "is_underlined": made.is_underlined,
            "colours": self._colours(face.colour),
            "emblem": emblem,
            "art": self._file(picture) if picture else art,
            "is_picture": bool(picture),
            "name": asdict(replace(made.name, text=breakable(made.name.text, line / (made.name.size or 1) + 0.01))),
            "tags": _with_breaks(asdict(made.tags), (line if is_own else 48) / made.tags.size),
            "words": [_with_breaks(asdict(each), line / made.size) for each in made.words],
            "size": made.size,
            "spine": asdict(made.spine),
            "corner": made.corner and asdict(made.corner),
            "figures": [asdict(each) for each in made.figures],
            "panel": made.panel,
        }


def _with_breaks(data: Any, line: float) -> Any:
    """With places to break in all its texts, since Typst lets a word that is longer than its line run off the edge."""
    if isinstance(data, dict):
        return {key: value if key == "form" else _with_breaks(value, line) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_with_breaks(each, line) for each in data]
    return breakable(data, line) if isinstance(data, str) else data


def _missing(font: str, letters: dict[str, tuple[str, Span]], fonts: typst.Fonts) -> Diagnostic | None:
    """A warning at the first of the letters that no font has."""
    lacking = list(letters)
    if _can_set(lacking, fonts):
        return None
    while len(lacking) > 1:
        half = len(lacking) // 2
        lacking = lacking[half:] if _can_set(lacking[:half], fonts) else lacking[:half]
    name, span = letters[lacking[0]]
    problem = f'no font on this computer has "{lacking[0]}" (U+{ord(lacking[0]):04X}), so {name} will print wrongly'
    return Diagnostic(span, "missing-font", problem, f"install {font}, or name its folder with --fonts", "warning")


def _can_set(letters: list[str], fonts: typst.Fonts) -> bool:
    """Typst draws a box in silence, but an archival PDF may have none, so it refuses to write that."""
    if not (families := fonts.families()):
        return False
    # The box is taken from the font that is asked for. Were that one missing too, the letter would just be left out.
    trial = b"#set document(date: datetime.today())\n#text(font: sys.inputs.font, sys.inputs.letters)"
    inputs = {"font": families[0], "letters": " ".join(letters)}
    try:
        typst.compile(trial, font_paths=fonts, sys_inputs=inputs, pdf_standards="a-2b", pdf_tags=False)
    except typst.TypstError:
        return False
    return True
