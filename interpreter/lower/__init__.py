"""From typed rules to the integer program. All of the language's meaning is here."""
