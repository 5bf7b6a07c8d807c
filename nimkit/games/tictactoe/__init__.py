"""Tic-tac-toe. Its rules are in game.py."""
