"""boardgameBuilder's files and links: reading and writing them."""
