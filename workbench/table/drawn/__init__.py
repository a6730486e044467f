"""The table of a front end that draws it, where players have names and moves are made by pointing.

A `sitting` holds the match between requests. After each change it gives a `showing`: the `scene`, the `log`, and the
first of the `steps` by which a move is picked.
"""
