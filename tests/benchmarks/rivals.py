"""The same questions put to easyAI and OpenSpiel, each set up to be as quick as we could make it.

Every function does its imports and returns the job to be timed.
"""

import sys
from math import prod

from nimkit.games.tictactoe.lines import straight_lines


def easyai_board(shape, k, search):
    """Bitboards, undo, the cells on most lines first, and a transposition table."""
    from easyAI import TwoPlayerGame

    lines = [sum(1 << cell for cell in line) for line in straight_lines(shape, k)]
    cells = [1 << cell for cell in range(prod(shape))]
    through = {cell: [line for line in lines if line & cell] for cell in cells}
    order, full = sorted(cells, key=lambda cell: -len(through[cell])), sum(cells)

    class Board(TwoPlayerGame):
        def __init__(self):
            self.current_player, self.mine, self.theirs, self.lost = 1, 0, 0, False

        def possible_moves(self):
            taken = self.mine | self.theirs
            return [cell for cell in order if not cell & taken]

        def make_move(self, cell):
            marks = self.mine | cell
            self.mine, self.theirs = self.theirs, marks
            for line in through[cell]:
                if marks & line == line:
                    self.lost = True
                    break

        def unmake_move(self, cell):
            self.mine, self.theirs, self.lost = self.theirs ^ cell, self.mine, False

        def is_over(self):
            return self.lost or self.mine | self.theirs == full

        def scoring(self):
            return -100 if self.lost else 0

        def ttentry(self):
            return self.mine, self.theirs

    return _easyai(Board, len(cells), search)


def easyai_nim(start, search):
    from easyAI import TwoPlayerGame

    class Heaps(TwoPlayerGame):
        def __init__(self):
            self.current_player, self.heaps = 1, list(start)

        def possible_moves(self):
            return [(at, n) for at, size in enumerate(self.heaps) for n in range(size, 0, -1)]

        def make_move(self, move):
            self.heaps[move[0]] -= move[1]

        def unmake_move(self, move):
            self.heaps[move[0]] += move[1]

        def is_over(self):
            return not any(self.heaps)

        def scoring(self):
            return -100

        def ttentry(self):
            return tuple(self.heaps)

    return _easyai(Heaps, sum(start), search)


def easyai_sticks(start, search):
    from easyAI import TwoPlayerGame

    class Pile(TwoPlayerGame):
        def __init__(self):
            self.current_player, self.pile = 1, start

        def possible_moves(self):
            return [3, 2, 1] if self.pile > 2 else [2, 1][-self.pile :]

        def make_move(self, taken):
            self.pile -= taken

        def unmake_move(self, taken):
            self.pile += taken

        def is_over(self):
            return not self.pile

        def scoring(self):
            return -100

        def ttentry(self):
            return self.pile

    sys.setrecursionlimit(2 * start + 1000)
    return _easyai(Pile, start, search)


def easyai_own_game(game, search):
    """A student's own `moves`, called only when easyAI needs them, with undo and the table."""
    from easyAI import TwoPlayerGame

    class Own(TwoPlayerGame):
        def __init__(self):
            self.current_player, self.position, self.legal, self.past = 1, game.start, None, []

        def moves(self):
            if self.legal is None:
                self.legal = game.moves(self.position)
            return self.legal

        def possible_moves(self):
            return list(self.moves())

        def make_move(self, move):
            self.past.append((self.position, self.moves()))
            self.position, self.legal = self.legal[move], None

        def unmake_move(self, move):
            self.position, self.legal = self.past.pop()

        def is_over(self):
            return not self.moves()

        def scoring(self):
            return 100 * game.score(self.position)

        def ttentry(self):
            return self.position

    return _easyai(Own, 250, search)


def _easyai(make_game, longest, search):
    from easyAI import (
        Negamax,
        TranspositionTable,
        solve_with_depth_first_search,
        solve_with_iterative_deepening,
    )

    def negamax():
        player = Negamax(longest, win_score=100, tt=TranspositionTable())
        player(make_game())
        return round(max(-1, min(1, player.alpha / 100)))

    def depth_first():
        return solve_with_depth_first_search(make_game(), 100, longest + 1, TranspositionTable())

    def deepening():  # only for games that the first player wins, so only odd depths matter
        game, depths = make_game(), range(1, longest + 1, 2)
        game.players = None
        table = TranspositionTable()
        return solve_with_iterative_deepening(game, depths, 100, tt=table, verbose=False)[0]

    return {"Negamax": negamax, "depth-first": depth_first, "deepening": deepening}[search]


def openspiel_alpha_beta(name):
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    def job():
        return round(alpha_beta_search(pyspiel.load_game(name), maximum_depth=100)[0])

    return job


def openspiel_every_board():
    from open_spiel.python.algorithms.minimax_solver import MinimaxSolver

    def job():
        table = MinimaxSolver("tic_tac_toe").solve()
        return lambda: {
            board.replace("\n", "").upper(): int(entry.value) for board, entry in table.items()
        }

    return job
