"""What one seat can make out: which copy of a card is which, the numbers on cards, and what happened."""
