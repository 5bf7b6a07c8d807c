"""What the course teaches. Read it in this order:

    game.py       a game is a start position, and the moves from each position
    match.py      one game being played
    searches.py   minimax and alpha-beta, as in the textbook
    solver.py     alpha-beta with a memory, which is fast enough to solve games
    solution.py   `solve`, which answers questions with that solver
    perfect.py    the strategy that plays what the solver finds

Every value is for the player about to move. What is good for you is just as bad for me, so my
value of a move is minus your value of the position that it leaves.

The searches are recursive, but Python allows only a thousand calls inside one another, and a game
may be longer. So where a search would call itself, it hands the arguments out instead:

    theirs = yield after, depth - 1         means         theirs = value(after, depth - 1)

A loop in backstage/recursion.py makes that call, and sends the answer back. The rest of backstage/
checks arguments, counts work and explains mistakes. You can read this folder without it.
"""
