"""What the algorithms need that is not about games: limits, a deep stack, caches and wording."""
