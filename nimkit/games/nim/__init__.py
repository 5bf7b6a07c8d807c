"""Nim. Its rules are in nim_game.py."""
