"""From the syntax trees of a file, its bases and its library blocks to one game."""
