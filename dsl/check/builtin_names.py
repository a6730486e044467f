"""The names that the language has, and which of them a game may take for its own."""

from cardwright.dsl.typed import ops

# A game's own definitions come before all of these, so that a new built-in name never breaks a file.
BY_SEAT = ("me", "opponent", "partner", "team", "others", "seat-number")
OF_PLAYER = (*BY_SEAT, *(word for word, op in ops.PROPERTIES.items() if op.value.takes == ("players",)))
OF_CARD = tuple(word for word, op in ops.PROPERTIES.items() if op.value.takes == ("cards",))
GLOBAL = ("players", "nobody", "first-player", "dealer", "cards", "nothing", "true", "false", *ops.FACTS)
# These come before a card or an attribute's value of the same name, and no other built-in does. The list never grows.
BEFORE_CARDS = (*BY_SEAT, "left", "right", "next-player", "holder", "host")
ALL = (*GLOBAL, *OF_PLAYER, *OF_CARD)
RESERVED = (
    *("me", "my", "card", "cards", "chosen", "played", "rolled", "actor", "turn", "phase", "out-of-play"),
    # These start an expression, so a name like them could be given but never used.
    *("total", "count", "top", "bottom", "random", "any", "no", "not", "highest", "lowest", "last", "each", "seat"),
)
# A card from a list or a section hides none of these. `card "Dealer"` names it.
BEFORE_LISTED_CARDS = (
    *("everyone", "players", "nobody", "first-player", "dealer", "cards", "nothing", "true", "false"),
    *("active-player", "turn-number", "round-number", "out-of-play"),
)
