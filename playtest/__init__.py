"""Bots, batches, statistics and reports."""
