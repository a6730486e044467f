"""The table's design, read from the files that the page uses: its style sheet, its colours and its drawings."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from cardwright.studio import WEB
from cardwright.studio.paper.markup import Element, tag

_MIX = re.compile(r"color-mix\(in srgb, (#\w+) (\d+)%, (#\w+)\)")


@cache
def face_css() -> str:
    return (WEB / "cards" / "face.css").read_text("utf-8")


@cache
def _drawings() -> Any:
    script = (WEB / "cards" / "drawings.js").read_text("utf-8")
    return json.loads(script.partition("\nexport default")[2].strip().removesuffix(";"))


@cache
def declared(selector: str) -> dict[str, str]:
    """What the style sheet's rules of just this selector say."""
    bodies = re.findall(rf"^{re.escape(selector)} \{{(.*?)\}}", face_css(), re.MULTILINE | re.DOTALL)
    return dict(re.findall(r"([\w-]+): ([^;]+);", " ".join(bodies)))


def resolved(value: str, variables: dict[str, str]) -> str:
    """A value of the style sheet with its variables filled in and its colours mixed."""

    def mixed(found: re.Match[str]) -> str:
        share, pairs = int(found[2]) / 100, zip(bytes.fromhex(found[1][1:]), bytes.fromhex(found[3][1:]), strict=True)
        return "#" + bytes(round(one * share + other * (1 - share)) for one, other in pairs).hex()

    return _MIX.sub(mixed, re.sub(r"var\((--[\w-]+)\)", lambda name: resolved(variables[name[1]], variables), value))


def variables(colour: str) -> dict[str, str]:
    found = declared(".card-back") | declared(".card-face") | declared(f'.card-face[data-colour="{colour}"]')
    return {name: value for name, value in found.items() if name.startswith("--")}


# Each of the drawings below is that of the same name in shapes.js.


def _svg(kind: str, box: str, *children: Element, **more: str) -> Element:
    return tag("svg", kind, *children, viewBox=f"0 0 {box}", **more)


def _strokes(part: str) -> list[Element]:
    return [Element(name, attributes, ()) for name, attributes in _drawings()["strokes"][part]]


def _placed(symbol: str, x: float, y: float, size: float, turn: int = 0, paint: str = "") -> Element:
    transform = f"translate({x:.4g} {y:.4g}) rotate({turn}) scale({size / 100:.4g}) translate(-50 -50)"
    return tag("path", paint, d=_drawings()["paths"][symbol], transform=transform)


def emblem(symbol: str) -> Element:
    return _svg("face-emblem", "100 100", tag("path", "", d=_drawings()["paths"][symbol]))


def pips(index: str, symbol: str) -> Element:
    outer, middle = _drawings()["pips"].get(index, ((), ()))
    columns = ((7, outer), (18, middle), (29, outer))
    placed = [_placed(symbol, x, 33 + 26 * y, 11.5, 180 * (y > 0)) for x, heights in columns for y in heights]
    return _svg("face-picture", "36 66", *(placed or [_placed(symbol, 18, 33, 30)]))


def close_pips(index: str, symbol: str) -> Element:
    rows = _drawings()["rows"].get(index, [1])
    step = min(27, 35 / max(rows), 31 / len(rows))
    across = 1.9 * step if index == "5" else step
    placed = (
        _placed(symbol, 18 + across * (at - (count - 1) / 2), 15 + step * (row - (len(rows) - 1) / 2), 0.86 * step)
        for row, count in enumerate(rows)
        for at in range(count)
    )
    return _svg("face-close-pips", "36 33", *placed)


def court(index: str, symbol: str, alone: bool) -> Element:
    figure = [*_strokes("shoulders"), *_strokes(index), *(_placed(symbol, x, 30, 3.6, 0, "paper") for x in (8, 28))]
    if alone:
        return _svg("face-picture", "36 33", *figure)
    turned = tag("g", "", *figure, transform="rotate(180 18 33)")
    return _svg("face-picture", "36 66", *_strokes("frame"), *figure, turned, *_strokes("belt"))


def jester() -> Element:
    return _svg("face-picture", "36 36", *_strokes("jester"))


def rosette() -> Element:
    return _svg("", "100 100", *_strokes("rosette"))


def _numbers_from(name: str) -> Iterator[float]:
    state = 2166136261
    for letter in name:
        state = (state ^ ord(letter)) * 16777619 % 2**32
    while True:
        state = ((state ^ state >> 15) * 2246822507 + 1) % 2**32
        yield (state >> 8) / 2**24


def landscape(name: str, symbol: str) -> Element:
    chance = _numbers_from(name)
    is_rugged = next(chance) < 0.5

    def ridge(paint: str, level: int, swing: int) -> Element:
        start, a, b, c, end = (f"{level - swing * (up + next(chance) - 0.5):.1f}" for up in (0, 1, 0, 1, 0))
        left, right = (round(least + 30 * next(chance)) for least in (8, 62))
        line = f"L{left} {a} 50 {b} {right} {c} 100 {end}" if is_rugged else f"Q{left} {a} 50 {b}T100 {end}"
        return tag("path", paint, d=f"M0 {start}{line}V100H0z")

    x, size = 30 + 40 * next(chance), 19 + 5 * next(chance)
    sparks = [
        _placed("diamonds", x + away, 22 + 26 * next(chance), 3 + 4 * next(chance), 0, "paper")
        for away in (-34, -21, 20, 33)
    ]
    sky = str(int(6 * next(chance)))
    halos = (tag("circle", "halo", cx=f"{x:.4g}", cy="42", r=f"{size * reach:.4g}") for reach in (1.5, 1))
    drawn = [*halos, *sparks, _placed(symbol, x, 42, size, 0, "risen")]
    drawn += [ridge("far", 60, 10), ridge("near", 68, 8), ridge("", 78, 7)]
    return _svg("face-landscape", "100 100", *drawn, data_sky=sky, preserveAspectRatio="xMidYMid slice")
