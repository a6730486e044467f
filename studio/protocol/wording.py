"""Messages that point at the terminal, as they read in the studio."""

_INSTEAD = {
    "`cardwright blocks` lists them": "the Remix tab shows them all",
    "`cardwright cards` lists them": "the Cards tab shows them all",
    "`cardwright games` lists the bundled ones": "the start page shows the bundled ones",
    "`cardwright new` writes a starter": "start it with `language 1`, or begin a new game on the start page",
    "`cardwright import` turns a boardgameBuilder design into rules": "open such a design on the start page",
    "`cardwright cards` writes them all for a spreadsheet": "the download of your rules holds them all",
    "put it in the same folder as the rules file": "drop that file on this page",
    "put it in the same folder as this file": "drop that file on this page",
    "a larger --trials allows more work, and takes longer": "look for long loops, and picks with very many choices",
}


def for_the_studio(message: str) -> str:
    for there, here in _INSTEAD.items():
        message = message.replace(there, here)
    return message
