"""From boardgameBuilder to a game."""
