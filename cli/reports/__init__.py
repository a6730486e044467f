"""What `playtest`, `compare` and `balance` share: their options, their progress and their reports in the terminal."""
