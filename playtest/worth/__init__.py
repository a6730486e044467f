"""What each card is worth: games in which chance hands the cards out, and what follows from their counts."""
