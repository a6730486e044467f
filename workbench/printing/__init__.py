"""What goes on paper, as data: the cards, their places on the sheets, and the pages that go with them."""
