"""The stick game. Its rules are in stick_game.py."""
