"""The checks of lesson 08: a queen's moves, a game of your own, and a tournament entry."""

import sys
from functools import partial
from itertools import product
from random import Random
from typing import Any

from nimkit.analysis.census import census
from nimkit.backstage.calling import Function, name_of
from nimkit.classroom.functions import check_function
from nimkit.core.game import Game
from nimkit.core.solution import solve
from nimkit.games.tictactoe.board_game import TicTacToe
from nimkit.games.tictactoe.rules import newell_simon
from nimkit.games.tictactoe.threats import threats
from nimkit.guard.player import Player, Strategy
from nimkit.guard.watchdog import attempt
from nimkit.guard.watched import Watched
from nimkit.referee.feedback import Feedback, judged
from nimkit.referee.tournament import tournament
from nimkit.strategies.rule_list import Rules
from nimkit.support.errors import NimkitError, TooBig, brief
from nimkit.support.prose import count, percent

FEWEST_POSITIONS = 15
LONGEST_GAME, LARGEST_POSITION = 200, 1_000  # moves; bytes
CUBE = TicTacToe((4, 4, 4))


def queen_squares(function: Function) -> Feedback:
    """The squares that the queen can reach."""

    def right(x: int, y: int) -> set[tuple[int, int]]:
        squares = set(product(range(x + 1), range(y + 1))) - {(x, y)}
        return {(a, b) for a, b in squares if a == x or b == y or x - a == y - b}

    starts = [(1, 0), (0, 2), (2, 1), (2, 2), (1, 2), (3, 3), (0, 0), (5, 7)]
    return check_function(function, right, starts)


def own_game(kind: Any) -> Feedback:
    """A game that is big enough, and whose first move matters."""

    def judge() -> Feedback:
        game = kind()
        try:
            positions = census(game, limit=1_000_000).positions
            moves, best = len(game.moves(game.start)), len(solve(game).best_moves())
        except TooBig:
            return judged(False, _runaway(game) or "It is too big to solve here: make it smaller.")
        except NimkitError as error:
            return judged(False, str(error))
        told = f"It has {count(positions, 'position')}"
        if positions < FEWEST_POSITIONS:
            return judged(False, f"{told}, and needs at least {FEWEST_POSITIONS}.")
        if best == moves:
            return judged(
                False, f"{told}, but no first move is worse than another: try another start."
            )
        return judged(True, f"{told}, and best play begins with {best} of its {moves} first moves.")

    return attempt(Watched(name_of(kind), 10), None, judge)


def _runaway(game: Game) -> str:
    """A line of play that shows no sign of ending, if a few at random find one."""
    for seed in range(20):
        line, random = [game.start], Random(seed)
        while moves := game.moves(line[-1]):
            line.append(random.choice(list(moves.values())))
            if len(line) > LONGEST_GAME or sys.getsizeof(line[-1]) > LARGEST_POSITION:
                return (
                    f"Play can go {' → '.join(map(brief, line[:6]))} → … and is still going after "
                    f"{len(line) - 1} moves, at {brief(line[-1])}: start nearer to the end, "
                    "or make `moves` give {} sooner."
                )
    return ""


def _greedy(game: TicTacToe, board: str) -> list[int]:
    return threats(game, board) or list(game.moves(board))


def _takes_points(rival: Strategy, goal: int, strategy: Function) -> Feedback:
    Player(CUBE, strategy).weights(CUBE.start)  # one that is not written yet says so here
    result = tournament(CUBE, {"your strategy": strategy, "rival": rival}, games=10)
    if result.forfeits:
        return judged(False, " ".join(result.forfeits.values()))
    points = next(entry.points for entry in result.ranking if entry.name != "rival")
    told = f"In 20 games you took {percent(points)} of the points. The goal is {goal}%."
    return judged(100 * points >= goal, told)


beats_greedy = partial(_takes_points, _greedy, 80)
beats_careful_rival = partial(_takes_points, Rules(newell_simon[:4]), 70)
