"""Typed rules, which the checker writes and everything after it reads."""
