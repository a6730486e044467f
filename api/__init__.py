"""Cardwright's public names."""
