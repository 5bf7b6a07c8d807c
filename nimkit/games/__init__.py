"""The built-in games. Each has its rules, look, words, strategies and fast solver in one place."""
