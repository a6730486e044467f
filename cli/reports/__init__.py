"""What `playtest` and `compare` share: their options, their progress and their reports in the terminal."""
