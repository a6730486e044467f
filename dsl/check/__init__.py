"""Names and types: from merged rules to typed rules."""
