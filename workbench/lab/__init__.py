"""Playtests and comparisons for a front end with one thread: run in slices, then laid out as data."""
