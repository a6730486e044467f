"""Playing many games in one call, and counting what happens in them."""
