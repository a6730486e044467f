"""Changing a game without typing: each change is a small edit of its text."""
