"""The expert: a small network that judges positions, the search that uses it, and learning it by self-play."""
