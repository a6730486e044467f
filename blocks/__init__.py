"""boardgameBuilder's palette as data, and mechanic blocks as `.rules` files."""
