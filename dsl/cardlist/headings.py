"""What the headings that people commonly give their columns mean."""

from typing import Literal

from cardwright.dsl.syntax.card_words import key_for

Kind = Literal["numbers", "words", "text"]
KINDS: tuple[Kind, ...] = ("numbers", "words", "text")


def _set(words: str) -> tuple[str, ...]:
    return tuple(words.split())


# The columns that are not attributes. Of several that fit, the heading that stands first here is taken.
ROLES = {
    "name": _set("name card-name cardname title card-title card names cards nom nome naam titel titre karte carta"),
    "copies": _set(
        "copies qty quantity count duplication duplicates card-count number-of-copies no-of-copies num-copies "
        "of-copies number-of-cards of-cards how-many anzahl menge quantité cantidad quantità aantal"
    ),
    "text": _set("text card-text cardtext rules-text rules effect-text effect ability-text ability description desc"),
    "picture": _set("picture image art artwork illustration img image-file image-path image-url art-file photo"),
}
IDS = _set("id card-id cardid uid uuid index code serial sku ref")
MAYBE_COPIES = _set("number num no amount amt frequency id")
COSTS = _set("cost price mana-cost gold-cost coin-cost energy-cost mana")
POINTS = _set("points victory-points vp vps score point pts value worth")
STRENGTHS = _set("attack atk strength power damage rank level")
HEALTHS = _set("health hp hit-points defence defense toughness")
NUMBERS = (*COSTS, *POINTS, *STRENGTHS, *HEALTHS)
_PROSE = _set("flavour flavor lore quote note notes remarks comment comments artist illustrator url link todo")
_WORDS = _set("type tags tag keywords suit colour color rarity deck faction class category")
_KNOWN = frozenset({*IDS, *NUMBERS, *_PROSE, *_WORDS}.union(*ROLES.values()))


def read_heading(heading: str) -> tuple[str, Kind | None]:
    """The attribute's word, and what the column holds if the heading says so, as `Effect (words)` does."""
    kind = next((kind for kind in KINDS if heading.lower().endswith(f" ({kind})")), None)
    name = heading[: -len(kind) - 3] if kind else heading
    return "id" if name == "#" else key_for(name[:200]), kind


def plain(key: str) -> str:
    """`card_name` is as good a heading as `Card Name`."""
    return key.replace("_", "-")


def is_known(key: str) -> bool:
    return plain(key) in _KNOWN


def role_of(key: str) -> str | None:
    return next((role for role, known in ROLES.items() if plain(key) in known), None)


def holds_prose(key: str) -> bool:
    has_the_word = not {*_PROSE, "text"}.isdisjoint(plain(key).split("-"))
    return role_of(key) in ("name", "text", "picture") or (has_the_word and not holds_words(key))


def holds_words(key: str) -> bool:
    return plain(key).split("-")[0] in ("tags", "tag", "keywords")


def holds_flavour(key: str) -> bool:
    return not {"flavour", "flavor", "lore", "quote"}.isdisjoint(key.split("-"))
