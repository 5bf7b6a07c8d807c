"""Small games, and a solver too plain to be wrong, for the solvers' tests."""

from functools import cache

from hypothesis import strategies as st

from nimkit import Game


class Halving(Game):
    def __init__(self, start=30):
        self.start = start

    def moves(self, n):
        return {"take one": n - 1, "halve": n // 2} if n else {}


class Custom(Game):
    """A game made from a function, for rules that fit on one line."""

    def __init__(self, start, moves, score=lambda position: -1):
        self.start, self.moves, self.score = start, moves, score


@st.composite
def random_games(draw, scores=(-2, -1, 0, 0.5, 1), most=12):
    """A game on the numbers below `most`, in which every move leads to a smaller one."""
    size = draw(st.integers(1, most))
    after = [draw(st.lists(st.integers(0, n - 1), max_size=3)) if n else [] for n in range(size)]
    score = [draw(st.sampled_from(scores)) for _ in range(size)]
    return Custom(size - 1, lambda n: dict(enumerate(after[n])), score.__getitem__)


def textbook(game):
    """A function from a position to its value and the length of best play."""

    @cache
    def result(position):
        results = [result(after) for after in game.moves(position).values()]
        if not results:
            return game.score(position), 0
        value = max(-theirs for theirs, _ in results)
        lengths = [length + 1 for theirs, length in results if -theirs == value]
        return value, min(lengths) if value > 0 else max(lengths)

    return result


def reachable(game, start=None):
    """Every position that play can reach, nearest first."""
    found = [game.start if start is None else start]
    seen = set(found)
    for position in found:
        for after in game.moves(position).values():
            if after not in seen:
                seen.add(after)
                found.append(after)
    return found


def quiet_board(game, random, empty):
    """A board reached by random play that puts off winning, with so many cells left if it can."""
    board = game.start
    while board.count(".") > empty:
        unfinished = [after for after in game.moves(board).values() if game.moves(after)]
        if not unfinished:
            break
        board = random.choice(unfinished)
    return board


def answers(solution, position):
    return solution.value(position), solution.best_moves(position), solution.distance(position)
