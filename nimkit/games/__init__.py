"""The rules of the games, and `Match`."""
