"""From a game to boardgameBuilder."""
