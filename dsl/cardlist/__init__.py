"""Card lists: what a spreadsheet, or a `card` section, says of each card."""
