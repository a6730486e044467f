"""From typed rules to the integer program."""
