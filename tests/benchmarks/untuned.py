"""The general solver beside easyAI, on students' games that its order of moves was not tuned on."""

from itertools import product
from statistics import geometric_mean

import nimkit as nk
from tests.benchmarks import rivals
from tests.benchmarks.measure import verdict
from tests.benchmarks.peers import Race, easyai, run_race


class Cram(nk.Game):
    """Lay a domino either way on a board of 4 rows and 6 columns."""

    start = "." * 24

    def moves(self, board):
        moves = {}
        for at in range(24):
            if board[at] == ".":
                if at % 6 < 5 and board[at + 1] == ".":
                    moves[at, "across"] = board[:at] + "##" + board[at + 2 :]
                if at < 18 and board[at + 6] == ".":
                    between = board[at + 1 : at + 6]
                    moves[at, "down"] = board[:at] + "#" + between + "#" + board[at + 7 :]
        return moves


class ToadsAndFrogs(nk.Game):
    """Toads go right and frogs left, by a step or by a jump over one of the others."""

    start = "TTTTT....FFFFF", "T"

    def moves(self, position):
        row, mine = position
        way, theirs = (1, "F") if mine == "T" else (-1, "T")
        moves = {}
        for at, held in enumerate(row):
            for to in (at + way, at + 2 * way) if held == mine else ():
                if 0 <= to < len(row) and row[to] == "." and row[at + way] != mine:
                    after = list(row)
                    after[at], after[to] = ".", mine
                    moves[at] = "".join(after), theirs
                    break
        return moves


class FibonacciNim(nk.Game):
    """Take at most twice as many as were just taken."""

    start = 233, 232

    def moves(self, position):
        pile, most = position
        return {taken: (pile - taken, 2 * taken) for taken in range(1, min(pile, most) + 1)}


class Knight(nk.Game):
    """Move one knight on a 6×6 board, never to a square that it has been on."""

    start = (0, 0), frozenset([(0, 0)])
    JUMPS = ((1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1))

    def moves(self, position):
        (row, column), seen = position
        squares = [(row + down, column + across) for down, across in self.JUMPS]
        free = [to for to in squares if 0 <= to[0] < 6 and 0 <= to[1] < 6 and to not in seen]
        return {to: (to, seen | {to}) for to in free}


class Divisors(nk.Game):
    """Take a number, with all its divisors."""

    start = frozenset(range(1, 25))

    def moves(self, left):
        return {taken: frozenset(n for n in left if taken % n) for taken in sorted(left)}


class Fifteen(nk.Game):
    """Tic-tac-toe with the odd digits against the even. A line that adds up to 15 wins."""

    best_score = 1
    start = (0,) * 9
    lines = nk.TicTacToe().lines

    def is_won(self, board):
        threes = ((board[a], board[b], board[c]) for a, b, c in self.lines)
        return any(a and b and c and a + b + c == 15 for a, b, c in threes)

    def moves(self, board):
        if self.is_won(board):
            return {}
        digits = [n for n in range(1, 10) if n % 2 == board.count(0) % 2 and n not in board]
        free = [at for at in range(9) if not board[at]]
        return {(at, n): (*board[:at], n, *board[at + 1 :]) for at, n in product(free, digits)}

    def score(self, board):
        return -1 if self.is_won(board) else 0


class FourByFour(nk.Game):
    """Tic-tac-toe on a larger board."""

    best_score = 1
    start = "." * 16
    lines = nk.TicTacToe(4).lines

    def is_won(self, board):
        begun = (line for line in self.lines if board[line[0]] != ".")
        return any(all(board[at] == board[line[0]] for at in line) for line in begun)

    def moves(self, board):
        if self.is_won(board):
            return {}
        mark = "XO"[board.count(".") % 2]
        return {at: board[:at] + mark + board[at + 1 :] for at in range(16) if board[at] == "."}

    def score(self, board):
        return -int(self.is_won(board))


class GrundysGame(nk.Game):
    """Split a heap into two of different sizes."""

    start = (44,)

    def moves(self, heaps):
        return {
            (size, part): tuple(sorted((*heaps[:at], *heaps[at + 1 :], part, size - part)))
            for at, size in enumerate(heaps)
            for part in range(1, (size + 1) // 2)
        }


GAMES = [Cram, ToadsAndFrogs, FibonacciNim, Knight, Divisors, Fifteen, FourByFour, GrundysGame]


def ours(kind):
    return lambda: nk.solve(kind()).value()


def theirs(kind, search):
    return rivals.easyai_own_game(kind(), search)


def run():
    races = [Race(kind.__name__, (ours, kind), easyai(theirs, kind), 0) for kind in GAMES]
    results = [run_race(race) for race in races]
    mean = geometric_mean(ratio for _, ratio in results)
    print(f"Geometric mean {mean:.2f}×; aim 1.7×: {verdict(mean >= 1.7)}")
    return mean >= 1.7
