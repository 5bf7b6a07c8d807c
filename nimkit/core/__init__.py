"""What the course teaches. Read it in this order:

    game.py       a game is a start position, and the moves from each position
    match.py      one game being played
    searches.py   minimax and alpha-beta, as in the textbook
    solver.py     alpha-beta with a memory, which is fast enough to solve games
    solution.py   `solve`, which answers questions with that solver
    perfect.py    the strategy that plays what the solver finds

Every value is for the player about to move. What is good for you is just as bad for me, so my
value of a move is minus your value of the position that it leaves. So both players
maximise, and one function serves for MAX and MIN. This form is called negamax.

The searches are recursive, but Python allows only a thousand calls inside one another, and a game
may be longer. So where a search would call itself, it hands the arguments out instead:

    theirs = yield after, depth - 1         means         theirs = value(after, depth - 1)

A loop in backstage/recursion.py makes that call, and sends the answer back. The rest of backstage/
checks arguments, records searches and explains mistakes. It also counts work, in steps: one step
is about one move looked at, and a question that passes its `limit` of steps raises `TooBig`.
"""
