"""Games and a strategy as students write them: no __init__, and moves of any kind."""

import nimkit as nk
from tests.games_with_turns import Boxes, Gamble, Kalah, Morris, Pig, RollFirst


class Halving(nk.Game):
    start = 12

    def moves(self, n):
        return {"take one": n - 1, "halve": n // 2} if n else {}


class Queen(nk.Game):
    start = (3, 4)

    def moves(self, position):
        x, y = position
        steps = [(n, 0) for n in range(1, x + 1)] + [(0, n) for n in range(1, y + 1)]
        steps += [(n, n) for n in range(1, min(x, y) + 1)]
        return {step: (x - step[0], y - step[1]) for step in steps}


class Coins(nk.Game):
    """Take a coin from either end; the score is how far ahead the player to move is."""

    start = ((3, 9, 1, 2), 0)

    def moves(self, position):
        coins, lead = position
        if not coins:
            return {}
        return {True: (coins[1:], -lead - coins[0]), False: (coins[:-1], -lead - coins[-1])}

    def score(self, position):
        return position[1]

    def position_text(self, position):
        return f"{list(position[0])}\nlead {position[1]}"


class Squares(nk.Sticks):
    start = 10

    def moves(self, n):
        return {k * k: n - k * k for k in range(1, n + 1) if k * k <= n}


class Gravity(nk.TicTacToe):
    def moves(self, board):
        cells = super().moves(board)
        return {cell % 3: after for cell, after in cells.items() if cell + 3 not in cells}


class Bar(nk.Game):
    """Chomp, whose moves are cells."""

    start = (4, 4, 4)

    def moves(self, bar):
        return {
            (r, c): bar[:r] + tuple(min(w, c) for w in bar[r:])
            for r, width in enumerate(bar)
            for c in range(width)
            if r or c
        }

    def position_grid(self, bar):
        return ["■" * width for width in bar]


class Toads(nk.Game):
    """Toads and frogs on one row, whose moves go from a cell to a cell."""

    start = ("TT.FF", "T")

    def moves(self, position):
        (row, mine), moves = position, {}
        step, theirs = (1, "F") if mine == "T" else (-1, "T")
        for here in [n for n, animal in enumerate(row) if animal == mine]:
            for there in (here + step, here + 2 * step):
                between = row[min(here, there) + 1 : max(here, there)]
                if 0 <= there < len(row) and row[there] == "." and between in ("", theirs):
                    after = list(row)
                    after[here], after[there] = ".", mine
                    moves[(0, here), (0, there)] = ("".join(after), theirs)
        return moves

    def position_grid(self, position):
        return [position[0]]


class Race(nk.Game):
    """Count up to 21."""

    start = 0

    def moves(self, n):
        return {add: n + add for add in (1, 2, 3) if n + add <= 21}


NASTY = r"<b>&amp;</b><script>window.hacked=1</script> $x$ \frac Ω 汉"


class Nasty(nk.Game):
    """Every piece of text in it looks like markup."""

    start = "<b>$x$ & 汉"

    def moves(self, position):
        return {r"<i>\frac $y$": "Ω<script>"} if position == self.start else {}


def value(game, position):
    moves = game.moves(position)
    return max(-value(game, to) for to in moves.values()) if moves else game.score(position)


def plain_minimax(game, position):
    moves = game.moves(position)
    return min(moves, key=lambda move: value(game, moves[move]))


EVERY_KIND = [
    nk.Sticks(10),
    nk.Sticks(11, take=(2, 5), misere=True),
    nk.Sticks(0),
    nk.Nim(1, 2, 3),
    nk.Nim(2, 2, misere=True),
    nk.TicTacToe(),
    nk.TicTacToe((2, 3), 3, first_mark="O", misere=True),
    nk.TicTacToe((2, 2, 2)),
    nk.NumberTree([[3, [12, -1]], 2.5, [14, 5, 2]]),
    nk.NumberTree({"B": {"b1": 3, "<b2>": 12}, "C": [2, {"$x$": -4}]}),
    nk.Sticks(2) + nk.Hexapawn(3, 2) + nk.Nim(1),
    nk.ConnectFour(3, 3, k=3),
    nk.Chomp(3, 4),
    nk.Hexapawn(),
    nk.Queen(3, 4),
    Bar(),
    Toads(),
    Halving(),
    Queen(),
    Coins(),
    Squares(),
    Gravity(),
    Nasty(),
    Kalah(),
    Boxes(),
    Gamble(),
    RollFirst(),
    Morris(),
    Pig(7),
    nk.NumberTree([nk.Chance([(0.9, [2, 5]), (0.1, 3)]), [1, nk.Chance([(1, 4), (2, -3)])]]),
]
