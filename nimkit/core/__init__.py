"""The model of a game, and the algorithms that every tool stands on. Read these six in order:

    game.py               a game is a start position, and the moves from each position
    turns.py              whose value it is after a move (and dice.py, where chance moves)
    match.py              one game being played
    searches/minimax.py   minimax and alpha-beta, as in the textbook
    solver/general.py     alpha-beta with a transposition table, which is fast enough to solve games
    solver/solution.py    `solve`, which answers questions with that solver

The searches are recursive, but Python allows only a thousand calls inside one another, and a game
may be longer. So where a search would call itself, it hands the arguments out instead:

    theirs = yield after, depth - 1         means         theirs = value(after, depth - 1)

A loop in support/recursion.py makes that call, and sends the answer back. support/limits.py counts
the work, and raises `TooBig` when a question passes its limit. The rest can wait until you need it.
"""
