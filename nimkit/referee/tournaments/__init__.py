"""`tournament`: who plays whom, the games, the processes that play them, and the table."""
