"""A small game with a card list, and ways to print it."""

import csv
import struct
import zlib
from functools import partial

from cardwright.dsl.load import Variant, load_rules
from cardwright.studio.paper.printout import PARTS, prepare
from cardwright.workbench.printing.layout import Layout
from cardwright.workbench.printing.pictures import read_picture

RULES = """language 1
game "Small"
    players 2 to 3
    talk about "Which card did you fear?"
cards from "cards.csv"
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
use take turns
use hidden hands
block hand management "Drawing"
    action draw "Draw"
        says "Draw a card."
        draw 1
block race "Winning"
    ending "End"
        says "You win with a card in hand."
        when any cards in my hand
        winner is me
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 9 9">{}</svg>'


def png(pixels=None, size=(1, 1)):
    """Of one magenta pixel."""
    header = struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + (pixels or zlib.compress(b"\0\xff\0\xff")), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )


def jpeg(pixels=b"\x4f"):
    """Of one grey square."""
    segments = (
        b"\xdb\0" + b"\xff" * 64,
        b"\xc0" + struct.pack(">BHHB", 8, 8, 8, 1) + b"\1\x11\0",
        b"\xc4\0\1" + bytes(15) + b"\2",
        b"\xc4\x10\1" + bytes(16),
        b"\xda\1\1\0\0\x3f\0",
    )
    headers = b"".join(struct.pack(">BBH", 0xFF, each[0], len(each) + 1) + each[1:] for each in segments)
    return b"\xff\xd8" + headers + pixels + b"\xff\xd9"


def game_in(folder, *cards):
    """Each card is its name, copies, cost, text and picture."""
    folder.mkdir(exist_ok=True)
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("Name", "Copies", "Cost", "Text", "Picture"), *cards])
    (folder / "small.rules").write_text(RULES, encoding="utf-8")
    return folder / "small.rules"


def printout(game, parts=PARTS, earlier=None, **layout):
    def rules_for(players):
        return load_rules(game, Variant(players))

    pictures = partial(read_picture, rules_for(None).merged.source.path.parent)
    return prepare(rules_for, None, Layout(**layout), parts, pictures, earlier)
