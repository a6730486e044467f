"""Searching a game's numbers for stated aims, and confirming what was found."""
