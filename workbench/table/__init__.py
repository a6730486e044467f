"""A game at its table, for any front end.

`match` is the game with its players, which `start` begins and `reload` carries over an edit. `layout` is what one seat
sees. `menu` is what it can do, `question` what it is asked, and `parse_move` what it meant by what it typed.
"""
