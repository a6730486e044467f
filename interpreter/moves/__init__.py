"""The legal moves of a state: listing them, reading and spelling one, and saying why another is refused."""
