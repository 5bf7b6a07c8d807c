"""The checks of a tournament entry, on the cube."""

from functools import partial

from nimkit.backstage.calling import Function
from nimkit.games.tictactoe.board_game import TicTacToe
from nimkit.games.tictactoe.rules import newell_simon
from nimkit.games.tictactoe.threats import threats
from nimkit.guard.player import Player, Strategy
from nimkit.referee.feedback import Feedback, judged
from nimkit.referee.tournament import tournament
from nimkit.strategies.rule_list import Rules
from nimkit.support.prose import percent

CUBE = TicTacToe((4, 4, 4))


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
