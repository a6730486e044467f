"""The cards of a game as sheets of cells, and each change to a cell as an edit of the text."""
