"""What becomes of a search for better numbers: a remix, or an edit of the game itself."""
