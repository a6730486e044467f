"""A card's elements. They are those of face.js, so that face.css draws them."""

from cardwright.studio.paper import design
from cardwright.studio.paper.markup import Element, tag
from cardwright.studio.paper.typesetting import Figure, Reference, SetCard, Sized


def _size(size: float) -> str:
    return f"font-size:{size:.2f}cqw"


def _sized(name: str, classes: str, sized: Sized) -> Element | None:
    return tag(name, classes, sized.text, dir="auto", style=_size(sized.size)) if sized.text else None


def _figure(figure: Figure) -> Element:
    return tag("span", "face-figure", _sized("b", "", figure.number), _sized("small", "", figure.label))


def face(made: SetCard, picture: str) -> Element:
    """`picture` is the class that shows its picture, if it has one."""
    printed = made.card.face
    paragraphs = (
        tag("i" if each.is_flavour else "span", "", each.lead and tag("b", "", each.lead), each.text, dir="auto")
        for each in made.words
    )
    words = tag("span", "face-words", *paragraphs, style=_size(made.size)) if made.words else None
    numbers = tag("span", "face-numbers", *map(_figure, made.figures)) if made.figures else None
    art = tag("span", f"face-photo {picture}") if picture else made.drawing
    if printed.design == "own":
        emblem = design.emblem(printed.symbol)
        along = tag("span", "face-spine-name", tag("bdi", "", made.spine.text), style=_size(made.spine.size))
        spine = (_figure(made.corner), along, emblem) if made.corner else (emblem, along)
        name, tags = _sized("span", "face-name", made.name), _sized("span", "face-tags", made.tags)
        body = tag("span", "face-body", name, tag("span", "face-art", art), tags, words, numbers)
        paper = tag("span", "face-paper", tag("span", "face-spine", *spine), body)
    else:
        paper = _indexed(made, art, words, numbers)
    return tag("span", "card-face", paper, data_design=printed.design, data_colour=printed.colour, title=printed.name)


def _indexed(made: SetCard, art: Element | None, words: Element | None, numbers: Element | None) -> Element:
    printed = made.card.face
    bulk, is_numbered = str(min(2, max(0, len(printed.index) - 1))), printed.design == "numbered"
    index = (tag("b", "", printed.index), design.emblem(printed.symbol)) if printed.index else (tag("i", "", "JOKER"),)
    caption = tag("span", "face-caption", _sized("b", "", made.tags)) if made.tags.text else None
    if is_numbered:
        middle = tag("span", "face-medal", art or tag("b", "", printed.index), data_bulk=bulk)
    else:
        middle = tag("span", "face-bust" if words else "face-whole", art)
    return tag(
        "span",
        "face-paper" + " underlined" * made.is_underlined,
        tag("span", "face-field") if is_numbered else None,
        *(tag("span", place, *index, data_bulk=bulk) for place in ("face-index", "face-index face-turned")),
        middle,
        caption,
        words,
        numbers,
        data_says="text" if words else "caption" if caption and not is_numbered else "nothing",
        style=f"--panel:{made.panel:.2f}cqw" if words else "",
    )


def back() -> Element:
    """Its stripes are lines: a browser takes ten times as long to print the gradients of face.css."""
    stripes = "".join(f"M{11 * step - 63 * way} 0l{126 * way} 180" for step in range(-10, 11) for way in (-1, 1))
    lattice = tag(
        "svg", "lattice", tag("path", "", d=stripes), viewBox="-45 0 90 180", preserveAspectRatio="xMidYMid slice"
    )
    return tag("span", "card-back", tag("span", "", lattice, design.rosette()))


def reference(made: Reference) -> Element:
    paragraphs = (
        tag("span", f"reference-{part.form}", part.lead and tag("b", "", part.lead), part.text, dir="auto")
        for part in made.parts
    )
    title = tag("span", "reference-title", _sized("span", "", made.title))
    words = tag("span", "face-words", *paragraphs, style=_size(made.size))
    return tag("span", "card-face", tag("span", "reference", title, words), data_colour="black")
