"""Games as students write them, with no shortcut of their own, for measuring the general solver."""

from itertools import product

import nimkit as nk


class Chomp(nk.Game):
    start = (10,) * 8

    def moves(self, bar):
        bites = [(row, column) for row, width in enumerate(bar) for column in range(width)]
        return {(r, c): bar[:r] + tuple(min(width, c) for width in bar[r:]) for r, c in bites[1:]}


class Domineering(nk.Game):
    """A position is the free cells, and the way that the next domino lies."""

    def __init__(self, rows=4, columns=6):
        self.start = frozenset(product(range(rows), range(columns))), (1, 0)

    def moves(self, position):
        free, (down, across) = position
        moves = {}
        for row, column in sorted(free):
            if (other := (row + down, column + across)) in free:
                moves[row, column] = free - {(row, column), other}, (across, down)
        return moves


class Drop(nk.Game):
    """So many in a row, with gravity. A position is a string for each column, bottom first."""

    best_score = 1

    def __init__(self, rows=4, columns=5, k=4):
        self.rows, self.start, self.full = rows, ("",) * columns, ("X" * k, "O" * k)
        cells = list(product(range(columns), range(rows)))
        ways = [(1, 0), (0, 1), (1, 1), (1, -1)]
        lines = [[(x + n * dx, y + n * dy) for n in range(k)] for x, y in cells for dx, dy in ways]
        self.lines = [line for line in lines if line[-1] in cells]

    def is_won(self, stacks):
        marks = ("".join(stacks[x][y : y + 1] for x, y in line) for line in self.lines)
        return any(each in self.full for each in marks)

    def moves(self, stacks):
        if self.is_won(stacks):
            return {}
        mark = "XO"[sum(map(len, stacks)) % 2]
        return {
            x: (*stacks[:x], stack + mark, *stacks[x + 1 :])
            for x, stack in enumerate(stacks)
            if len(stack) < self.rows
        }

    def score(self, stacks):
        return -1 if self.is_won(stacks) else 0


class Pawns(nk.Game):
    """Hexapawn on a larger board, turned round after each move."""

    def __init__(self, rows=4, columns=5):
        self.last = rows - 1
        self.start = tuple(frozenset(product([row], range(columns))) for row in (0, self.last))

    def turned(self, pawns):
        return frozenset((self.last - row, column) for row, column in pawns)

    def moves(self, position):
        mine, theirs = position
        if any(row == 0 for row, _ in theirs):
            return {}
        moves = {}
        for pawn, aside in product(sorted(mine), (-1, 0, 1)):
            to = pawn[0] + 1, pawn[1] + aside
            if (to in theirs) if aside else (to not in mine | theirs):
                moves[pawn, to] = self.turned(theirs - {to}), self.turned(mine - {pawn} | {to})
        return moves


class Clobber(nk.Game):
    """Move a stone onto a neighbouring one of the opponent's. The mover's stones are the X."""

    start = "XOXOX OXOXO XOXOX OXOXO"
    SWAP = str.maketrans("XO", "OX")

    def moves(self, board):
        moves = {}
        for at, step in product(range(len(board)), (-6, -1, 1, 6)):
            if board[at] == "X" and 0 <= at + step < len(board) and board[at + step] == "O":
                after = list(board)
                after[at], after[at + step] = ".", "X"
                moves[at, at + step] = "".join(after).translate(self.SWAP)
        return moves


class Hex(nk.Game):
    """X joins the top of a 4×4 board to the bottom, and O the left to the right."""

    start = "." * 16
    STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, -1), (-1, 1))

    def joins(self, board, mark, axis):
        cells = {divmod(at, 4) for at in range(16) if board[at] == mark}
        reached = [cell for cell in cells if cell[axis] == 0]
        for row, column in reached:
            beside = cells & {(row + down, column + across) for down, across in self.STEPS}
            reached += beside.difference(reached)
        return any(cell[axis] == 3 for cell in reached)

    def moves(self, board):
        turn = board.count(".") % 2
        if self.joins(board, "OX"[turn], 1 - turn):
            return {}
        free = [at for at in range(16) if board[at] == "."]
        return {at: board[:at] + "XO"[turn] + board[at + 1 :] for at in free}


class MisereKayles(nk.Game):
    """Knock down one pin or two neighbours. Whoever knocks down the last one loses."""

    best_score = 1
    start = "|" * 19

    def moves(self, pins):
        return {
            (at, n): pins[:at] + "." * n + pins[at + n :]
            for at, n in product(range(len(pins)), (1, 2))
            if pins[at : at + n] == "|" * n
        }

    def score(self, pins):
        return 1


class Wythoff(nk.Game):
    start = (90, 130)

    def moves(self, position):
        x, y = position
        steps = [(n, 0) for n in range(1, x + 1)] + [(0, n) for n in range(1, y + 1)]
        steps += [(n, n) for n in range(1, min(x, y) + 1)]
        return {(left, down): (x - left, y - down) for left, down in steps}


GAMES = {
    "Chomp 8×10": Chomp(),
    "Domineering 4×6": Domineering(),
    "Four in a row, 4×5": Drop(),
    "Pawns 4×5": Pawns(),
    "Three in a row, 5×6": Drop(5, 6, 3),
    "Clobber 4×5": Clobber(),
    "Hex 4×4": Hex(),
    "Misère Kayles, 19 pins": MisereKayles(),
    "Wythoff (90, 130)": Wythoff(),
}
