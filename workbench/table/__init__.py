"""A game in progress, with its players."""
