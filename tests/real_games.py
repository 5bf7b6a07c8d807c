"""Games that are too big to solve, written plainly, as a student would write them."""

import nimkit as nk
from tests.games_with_turns import OTHER, Boxes, Kalah, Pig

DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
THREES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def put(board, cells, mark):
    return "".join(mark if cell in cells else old for cell, old in enumerate(board))


def has_three(board, mark):
    return any(board[a] == board[b] == board[c] == mark for a, b, c in THREES)


class Othello(nk.Game):
    def __init__(self, side=6):
        self.side, corner = side, (side // 2 - 1) * (side + 1)
        board = put("." * side**2, [corner, corner + side + 1], "O")
        self.start = put(board, [corner + 1, corner + side], "X"), "X"

    def turn(self, position):
        return position[1]

    def flips(self, board, me, cell):
        side, flipped = self.side, []
        for down, right in DIRECTIONS:
            row, column, run = cell // side + down, cell % side + right, []
            while 0 <= row < side and 0 <= column < side:
                if (mark := board[row * side + column]) != OTHER[me]:
                    flipped += run if mark == me else []
                    break
                run.append(row * side + column)
                row, column = row + down, column + right
        return flipped

    def placings(self, board, me):
        flips = {
            cell: self.flips(board, me, cell) for cell in range(len(board)) if board[cell] == "."
        }
        return {
            cell: (put(board, [cell, *run], me), OTHER[me]) for cell, run in flips.items() if run
        }

    def moves(self, position):
        board, me = position
        if moves := self.placings(board, me):
            return moves
        return {"pass": (board, OTHER[me])} if self.placings(board, OTHER[me]) else {}

    def score(self, position):
        board, me = position
        return board.count(me) - board.count(OTHER[me])

    def position_grid(self, position):
        return [position[0][at : at + self.side] for at in range(0, self.side**2, self.side)]


class Ultimate(nk.Game):
    """Nine small boards, who has won each, the board to play in (or -1 for any), and the mover."""

    start = ("." * 9,) * 9, "." * 9, -1, "X"

    def moves(self, position):
        boards, won, target, me = position
        if has_three(won, OTHER[me]):
            return {}
        moves = {}
        for number in [target] if target >= 0 else [n for n in range(9) if won[n] == "."]:
            for cell in [cell for cell in range(9) if boards[number][cell] == "."]:
                small = put(boards[number], [cell], me)
                owner = me if has_three(small, me) else "." if "." in small else "-"
                now = won[:number] + owner + won[number + 1 :]
                after = (*boards[:number], small, *boards[number + 1 :])
                moves[number, cell] = after, now, cell if now[cell] == "." else -1, OTHER[me]
        return moves

    def score(self, position):
        return -1 if has_three(position[1], OTHER[position[3]]) else 0


class Four(nk.Game):
    """Connect Four with a `score` and no `best_score`. A position is the columns, bottom first."""

    start = ("",) * 7

    def turn(self, columns):
        return "XO"[sum(map(len, columns)) % 2]

    def is_lost(self, columns):
        text, mark = "".join(column.ljust(7) for column in columns), OTHER[self.turn(columns)]
        return any(mark * 4 in text[first::gap] for gap in (1, 6, 7, 8) for first in range(gap))

    def moves(self, columns):
        if self.is_lost(columns):
            return {}
        me, free = self.turn(columns), [n for n in range(7) if len(columns[n]) < 6]
        return {n: (*columns[:n], columns[n] + me, *columns[n + 1 :]) for n in free}

    def score(self, columns):
        return -1 if self.is_lost(columns) else 0


def lead(game, position):
    """How far ahead the player to move is, by what a beginner would count."""
    if isinstance(game, Kalah):
        return (position[0][game.pits] - position[0][-1]) * (1 if position[1] == "South" else -1)
    if isinstance(game, Pig):
        return (position[0] + position[2] - position[1]) / 100
    if isinstance(game, Ultimate):
        return (position[1].count(position[3]) - position[1].count(OTHER[position[3]])) / 10
    if isinstance(game, Four):
        me = game.turn(position)
        middles = ((3 - abs(3 - n), column) for n, column in enumerate(position))
        return sum(near * (2 * its.count(me) - len(its)) for near, its in middles) / 100
    return game.score(position)  # the discs or the boxes so far


def with_estimate(game):
    game.estimate = lambda position: lead(game, position)
    return game


def greedy(game, position):
    """Win at once, or else leave the largest lead."""

    def worth(after):
        stays = hasattr(game, "turn") and game.turn(after) == game.turn(position)
        value = lead(game, after) if game.moves(after) else 1000 * game.score(after)
        return value if stays else -value

    worths = {move: worth(after) for move, after in game.moves(position).items()}
    return [move for move in worths if worths[move] == max(worths.values())]


REAL_GAMES = {
    "Kalah": lambda: Kalah(6, 4),
    "Othello": lambda: Othello(6),
    "Dots and Boxes": lambda: Boxes(3, 3),
    "Ultimate": Ultimate,
    "Connect Four": Four,
}
