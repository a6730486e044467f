"""To and from boardgameBuilder."""
