"""Printers of the integer program."""
