"""Running the printed program."""
