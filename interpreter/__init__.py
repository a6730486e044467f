"""From checked rules to a playable game."""
