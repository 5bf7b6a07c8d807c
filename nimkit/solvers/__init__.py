"""Who wins, and how fast."""
