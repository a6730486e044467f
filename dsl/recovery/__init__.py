"""Finding the one mistake behind many errors, and the word that was meant."""
