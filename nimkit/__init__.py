"""nimkit: games, strategies, and tools that show why a move wins.

A game is a start position and a function from a position to its moves. A strategy is a function
from a position to a move. Every tool takes any game and any strategy.

    games        Sticks, Nim, TicTacToe, ConnectFour, Chomp, Hexapawn, Queen, NumberTree, or yours;
                 game + game plays both at once
    solve        solve, census, minimax, alphabeta, grundy, period
    strategies   perfect, expert, random_move, mod4, nim_sum, Rules, lookahead, mcts, Menace
    judge        check, odds, tournament, review, play_out, check_search, check_stick
    see          play, explore, step_through, discover, plot_tree, plot_positions, save_question

>>> solve(Sticks(21)).best_moves()
[1]
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from nimkit.core.errors import NimkitError, TooBig
from nimkit.core.game import Game
from nimkit.core.match import Match
from nimkit.core.searches.minimax import alphabeta, minimax
from nimkit.core.solver.census import census
from nimkit.core.solver.grundy import grundy
from nimkit.core.solver.solution import Solution, solve
from nimkit.games.chomp import Chomp
from nimkit.games.connect_four import ConnectFour
from nimkit.games.hexapawn import Hexapawn
from nimkit.games.nim import Nim
from nimkit.games.nim_solver import nim_sum
from nimkit.games.number_tree import Chance, NumberTree
from nimkit.games.queen import Queen
from nimkit.games.sticks import Sticks, mod4, period
from nimkit.games.tictactoe import rules
from nimkit.games.tictactoe.game import TicTacToe
from nimkit.games.tictactoe.rules import newell_simon
from nimkit.games.tictactoe.threats import forks, threats
from nimkit.strategies.expert import expert
from nimkit.strategies.menace import Menace
from nimkit.strategies.monte_carlo import mcts
from nimkit.strategies.perfect import perfect
from nimkit.strategies.play_out import play_out
from nimkit.strategies.rule_list import Rules
from nimkit.strategies.simple import lookahead, random_move

# The library above stands alone. Everything else is loaded when it is first used.
_LOADED_ON_USE = {
    "check_answer": "classroom.checks.check_answer",
    "check_move": "classroom.checks.check_answer",
    "check_exercise": "classroom.checks.check_exercise",
    "check_function": "classroom.checks.check_function",
    "check_goal": "classroom.checks.check_function",
    "check_search": "classroom.checks.check_search",
    "check_stick": "classroom.homework.check_stick",
    "save_question": "classroom.worksheets.own_question",
    "plot_beads": "drawing.figures",
    "plot_board": "drawing.figures",
    "plot_learning": "drawing.figures",
    "plot_moves": "drawing.figures",
    "plot_positions": "drawing.figures",
    "plot_threats": "drawing.figures",
    "plot_tree": "drawing.figures",
    "check": "referee.check",
    "check_conjecture": "referee.conjecture",
    "uses_built_in": "referee.guard.own_work",
    "learning_curve": "referee.learning",
    "odds": "referee.odds",
    "Report": "referee.report",
    "review": "referee.review",
    "tournament": "referee.tournaments.tournament",
    "discover": "widgets.discover",
    "explore": "widgets.explore",
    "play": "widgets.play",
    "step_through": "widgets.step_through",
    "what_if": "widgets.what_if",
}

if TYPE_CHECKING:  # for editors, which do not run __getattr__
    from nimkit.classroom.checks.check_answer import check_answer, check_move
    from nimkit.classroom.checks.check_exercise import check_exercise
    from nimkit.classroom.checks.check_function import check_function, check_goal
    from nimkit.classroom.checks.check_search import check_search
    from nimkit.classroom.homework.check_stick import check_stick
    from nimkit.classroom.worksheets.own_question import save_question
    from nimkit.drawing.figures import (
        plot_beads,
        plot_board,
        plot_learning,
        plot_moves,
        plot_positions,
        plot_threats,
        plot_tree,
    )
    from nimkit.referee.check import check
    from nimkit.referee.conjecture import check_conjecture
    from nimkit.referee.guard.own_work import uses_built_in
    from nimkit.referee.learning import learning_curve
    from nimkit.referee.odds import odds
    from nimkit.referee.report import Report
    from nimkit.referee.review import review
    from nimkit.referee.tournaments.tournament import tournament
    from nimkit.widgets.discover import discover
    from nimkit.widgets.explore import explore
    from nimkit.widgets.play import play
    from nimkit.widgets.step_through import step_through
    from nimkit.widgets.what_if import what_if
else:

    def __getattr__(name: str) -> Any:
        if name not in _LOADED_ON_USE:
            raise AttributeError(f"module 'nimkit' has no attribute {name!r}", name=name)
        return getattr(import_module(f"nimkit.{_LOADED_ON_USE[name]}"), name)


if sys.platform == "emscripten":  # on the site, where Python runs in the browser
    import_module("nimkit.referee.pyodide.kernel").prepare()


def __dir__() -> list[str]:
    return [*__all__, "__doc__", "__name__"]


__all__ = [
    "Chance",
    "Chomp",
    "ConnectFour",
    "Game",
    "Hexapawn",
    "Match",
    "Menace",
    "Nim",
    "NimkitError",
    "NumberTree",
    "Queen",
    "Report",
    "Rules",
    "Solution",
    "Sticks",
    "TicTacToe",
    "TooBig",
    "alphabeta",
    "census",
    "check",
    "check_answer",
    "check_conjecture",
    "check_exercise",
    "check_function",
    "check_goal",
    "check_move",
    "check_search",
    "check_stick",
    "discover",
    "expert",
    "explore",
    "forks",
    "grundy",
    "learning_curve",
    "lookahead",
    "mcts",
    "minimax",
    "mod4",
    "newell_simon",
    "nim_sum",
    "odds",
    "perfect",
    "period",
    "play",
    "play_out",
    "plot_beads",
    "plot_board",
    "plot_learning",
    "plot_moves",
    "plot_positions",
    "plot_threats",
    "plot_tree",
    "random_move",
    "review",
    "rules",
    "save_question",
    "solve",
    "step_through",
    "threats",
    "tournament",
    "uses_built_in",
    "what_if",
]
