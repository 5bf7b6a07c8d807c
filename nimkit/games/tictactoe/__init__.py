"""Tic-tac-toe. Its rules are in board_game.py."""
