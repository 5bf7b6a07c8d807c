"""How a position is drawn and spoken of, in any game."""
