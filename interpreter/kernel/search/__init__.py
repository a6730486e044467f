"""The bots' search."""
