"""Games with extra turns, dice and loops, as a student would write them from the reference."""

from fractions import Fraction
from functools import cache
from itertools import pairwise

import numpy as np
from hypothesis import strategies as st

import nimkit as nk

OTHER = {"X": "O", "O": "X", "South": "North", "North": "South"}


class Kalah(nk.Game):
    """A position is the ring of pits and stores, from South's first pit, and who is to move."""

    def __init__(self, pits=3, seeds=2):
        self.pits, self.start = pits, (((seeds,) * pits + (0,)) * 2, "South")

    def turn(self, position):
        return position[1]

    def first_pit(self, player):
        return 0 if player == "South" else self.pits + 1

    def moves(self, position):
        ring, me = position
        if not any(ring[: self.pits]) or not any(ring[self.pits + 1 : -1]):
            return {}
        mine = range(self.first_pit(me), self.first_pit(me) + self.pits)
        return {pit: self.sow(list(ring), me, pit) for pit in mine if ring[pit]}

    def sow(self, ring, me, pit):
        store, skipped = (self.first_pit(each) + self.pits for each in (me, OTHER[me]))
        seeds, ring[pit] = ring[pit], 0
        while seeds:
            pit = (pit + 1) % len(ring)
            if pit != skipped:
                ring[pit], seeds = ring[pit] + 1, seeds - 1
        facing = 2 * self.pits - pit
        if self.first_pit(me) <= pit < store and ring[pit] == 1 and ring[facing]:
            ring[store], ring[pit], ring[facing] = ring[store] + 1 + ring[facing], 0, 0
        return tuple(ring), me if pit == store else OTHER[me]

    def score(self, position):
        ring, me = position
        lead = sum(ring[: self.pits + 1]) - sum(ring[self.pits + 1 :])
        return lead if me == "South" else -lead

    def position_grid(self, position):
        ring, n = position[0], self.pits
        return [[ring[-1], *ring[-2:n:-1], None], [None, *ring[: n + 1]]]

    def move_cells(self, position, pit):
        return [(1, pit + 1) if pit < self.pits else (0, 2 * self.pits + 1 - pit)]

    def move_text(self, position, pit):
        return f"pit {pit - self.first_pit(position[1]) + 1}"


class Boxes(nk.Game):
    """Dots and Boxes. A position is the picture, with dots, lines and owners, and the mover."""

    def __init__(self, rows=1, columns=2):
        lines = ["•" + ".•" * columns, "." + " ." * columns]
        self.start = tuple(lines[row % 2] for row in range(2 * rows + 1)), "X"

    def turn(self, position):
        return position[1]

    def moves(self, position):
        cells = [(r, c, text) for r, row in enumerate(position[0]) for c, text in enumerate(row)]
        return {(r, c): self.draw(position, r, c) for r, c, text in cells if text == "."}

    def draw(self, position, row, column):
        grid, me, boxed = [list(each) for each in position[0]], position[1], False
        grid[row][column] = "│" if row % 2 else "─"
        for r in range(1, len(grid), 2):
            for c in range(1, len(grid[0]), 2):
                sides = grid[r - 1][c] + grid[r + 1][c] + grid[r][c - 1] + grid[r][c + 1]
                if grid[r][c] == " " and "." not in sides:
                    grid[r][c], boxed = me, True
        return tuple(map("".join, grid)), me if boxed else OTHER[me]

    def score(self, position):
        cells = "".join(position[0])
        return cells.count(position[1]) - cells.count(OTHER[position[1]])

    def position_grid(self, position):
        return position[0]


class Gamble(nk.Game):
    """Take one or two sticks, or roll and take that many. A roll above the pile takes one."""

    def __init__(self, pile=6):
        self.start = pile, "X", False

    def turn(self, position):
        return position[1]

    def chances(self, position):
        return dict.fromkeys(range(1, 7), 1) if position[2] else None

    def moves(self, position):
        pile, me, rolling = position
        if rolling:
            return {n: (pile - (n if n <= pile else 1), OTHER[me], False) for n in range(1, 7)}
        takes = {n: (pile - n, OTHER[me], False) for n in (1, 2) if n <= pile}
        return takes | {"roll": (pile, me, True)} if pile else {}


class Pig(nk.Game):
    """Roll to add to your pot, or hold to bank it. A 1 loses the pot, so positions come back."""

    def __init__(self, goal=20):
        self.goal, self.start = goal, (0, 0, 0, "X", False)

    def turn(self, position):
        return position[3]

    def chances(self, position):
        return dict.fromkeys(range(1, 7), 1 / 6) if position[4] else None

    def moves(self, position):
        mine, yours, pot, me, rolling = position
        if yours >= self.goal:
            return {}
        if rolling:
            won = (yours, self.goal, 0, OTHER[me], False)
            added = {
                face: won
                if mine + pot + face >= self.goal
                else (mine, yours, pot + face, me, False)
                for face in range(2, 7)
            }
            return {1: (yours, mine, 0, OTHER[me], False)} | added
        held = {"hold": (yours, mine + pot, 0, OTHER[me], False)} if pot else {}
        return {"roll": (mine, yours, pot, me, True)} | held

    def position_text(self, position):
        mine, yours, pot, me, _ = position
        return f"{me} has {mine}, {OTHER[me]} has {yours}, pot {pot}"


class Morris(nk.Game):
    """Three men's morris: place three men each, and then slide one along a line."""

    start = (".........", "X")
    lines = nk.TicTacToe().lines
    steps = sorted({pair for line in lines for a, b in pairwise(line) for pair in [(a, b), (b, a)]})

    def moves(self, position):
        board, me = position
        if any(board[a] == board[b] == board[c] != "." for a, b, c in self.lines):
            return {}

        def put(changes):
            return "".join(changes.get(cell, old) for cell, old in enumerate(board)), OTHER[me]

        if board.count(me) < 3:
            return {cell: put({cell: me}) for cell in range(9) if board[cell] == "."}
        return {
            (divmod(a, 3), divmod(b, 3)): put({a: ".", b: me})
            for a, b in self.steps
            if board[a] == me and board[b] == "."
        }

    def position_grid(self, position):
        return [position[0][row : row + 3] for row in (0, 3, 6)]


class RollFirst(nk.Game):
    """Each turn begins with a loaded coin, which sets the most that may be taken."""

    start = (5, "X", 0)

    def turn(self, position):
        return position[1] if position[0] else None

    def chances(self, position):
        return None if position[2] else {1: 0.1, 2: 0.9, 3: 0}

    def moves(self, position):
        pile, me, most = position
        if pile and not most:
            return {face: (pile, me, face) for face in (1, 2, 3)}
        return {n: (pile - n, OTHER[me], 0) for n in range(1, min(most, pile) + 1)}


class Shuffle(nk.Game):
    """Step round a ring for ever, or jump off it at 2 and win."""

    start = 0

    def moves(self, at):
        return {} if at < 0 else {"step": (at + 1) % 4} | ({"jump": -1} if at == 2 else {})


class TakeNone(nk.Game):
    """A beginner's stick game, whose `range` starts at 0."""

    start = 5

    def moves(self, n):
        return {take: n - take for take in range(4) if take <= n} if n else {}

    def position_text(self, n):
        return f"{n} left"


class Drawn(nk.Game):
    """A game on the numbers below `len(nodes)`, each with its mover, moves, weights and score."""

    def __init__(self, nodes):
        self.nodes, self.start = nodes, len(nodes) - 1

    def turn(self, n):
        return self.nodes[n][0]

    def moves(self, n):
        return dict(enumerate(self.nodes[n][1]))

    def score(self, n):
        return self.nodes[n][3]


class DrawnWithDice(Drawn):
    def chances(self, n):
        return dict(enumerate(self.nodes[n][2])) or None


@st.composite
def games_with_turns(draw, most=10):
    dice, nodes = draw(st.booleans()), []
    for n in range(draw(st.integers(1, most))):
        after = draw(st.lists(st.integers(max(0, n - 4), n - 1), max_size=3)) if n else []
        weights = []
        if dice and after and draw(st.booleans()):
            weights = [draw(st.sampled_from([0, 1, 2, Fraction(1, 3)])) for _ in after[1:]] + [1]
        nodes.append((draw(st.sampled_from("AB")), after, weights, draw(st.integers(-2, 2))))
    return (DrawnWithDice if dice else Drawn)(nodes)


@st.composite
def games_with_loops(draw, dice, most=7):
    """A move may lead to any position, its own included."""
    size, nodes = draw(st.integers(2, most)), []
    for n in range(size):
        least, most_moves = (0, 0) if n == 0 else (0, 3) if n == 1 else (1, 3)
        after = draw(st.lists(st.integers(0, size - 1), min_size=least, max_size=most_moves))
        weights = []
        if dice and after and draw(st.booleans()):
            weights = [draw(st.sampled_from([0, 1, 2])) for _ in after[1:]] + [1]
        nodes.append((draw(st.sampled_from("AB")), after, weights, draw(st.integers(-3, 3))))
    return (DrawnWithDice if dice else Drawn)(nodes)


def same_mover(game, position, after):
    return hasattr(game, "turn") and game.turn(after) == game.turn(position)


def probabilities(game, position):
    weights = game.chances(position) if game.moves(position) else None
    weights = {move: Fraction(str(weight)) for move, weight in (weights or {}).items()}
    return {move: weight / sum(weights.values()) for move, weight in weights.items()}


def fixed_play(game, moves, score=lambda for_a: for_a):
    """What A expects from each position of a `Drawn` game, if these `moves` are chosen at random.

    It squares the matrix of one move's chances, so play that never ends is worth 0.
    """
    size = len(game.nodes)
    step, scores = np.zeros((size, size)), np.zeros(size)
    for n, (who, after, weights, result) in enumerate(game.nodes):
        if not after:
            step[n, n], scores[n] = 1, score(result if who == "A" else -result)
        weights = weights or [move in moves.get(n, ()) for move in range(len(after))]
        for to, weight in zip(after, weights, strict=True):
            step[n, to] += weight / sum(weights)
    return np.linalg.matrix_power(step, 2**16) @ scores


def plain_value(game, evaluate=None):
    """A function of a position, and perhaps a depth, by recursion too plain to be wrong."""

    @cache
    def value(position, depth=-1):
        moves = game.moves(position)
        if not moves:
            return game.score(position)
        if depth == 0:
            return evaluate(position)
        worths = {
            move: value(after, max(depth - 1, -1))
            * (1 if same_mover(game, position, after) else -1)
            for move, after in moves.items()
        }
        if chances := probabilities(game, position):
            return sum(chances[move] * worths[move] for move in moves)
        return max(worths.values())

    return value
