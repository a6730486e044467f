"""A game on paper, in the design of the studio's table: as HTML, and as a PDF."""
