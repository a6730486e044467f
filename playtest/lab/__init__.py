"""Playtests and comparisons: which games are played, and the report that is made of them."""
