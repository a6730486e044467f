"""From text to checked rules."""
