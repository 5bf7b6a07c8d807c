"""Trees, maps and strips, for any game."""
