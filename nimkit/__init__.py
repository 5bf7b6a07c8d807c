"""nimkit: games, strategies, and tools that show why a move wins."""

from importlib import import_module
from typing import Any

_HOMES = {
    "games.errors": "NimkitError TooBig",
    "games.game": "Game",
    "games.match": "Match",
    "games.nim": "Nim",
    "games.number_tree": "NumberTree",
    "games.sticks": "Sticks",
    "games.threats": "forks threats",
    "games.tictactoe": "TicTacToe",
    "solvers.census": "census",
    "solvers.grundy": "grundy",
    "solvers.period": "period",
    "solvers.search": "alphabeta minimax",
    "solvers.solution": "Solution solve",
    "strategies.expert": "expert",
    "strategies.lookahead": "lookahead",
    "strategies.menace": "Menace",
    "strategies.nim_sum": "nim_sum",
    "strategies.perfect": "perfect",
    "strategies.rule_list": "Rules newell_simon rules",
    "strategies.simple": "mod4 random_move",
    "referee.check": "check",
    "referee.exercises": "check_answer check_function",
    "referee.homework": "check_stick",
    "referee.learning": "learning_curve",
    "referee.odds": "odds",
    "referee.play_out": "play_out",
    "referee.review": "review",
    "referee.tournament": "tournament",
    "plots.figures": "plot_beads plot_board plot_positions plot_tree",
    "plots.learning": "plot_learning",
    "widgets.board": "play",
    "widgets.discover": "discover",
    "widgets.explore": "explore",
    "widgets.step_through": "step_through",
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"nimkit.{module}"), name)
    raise AttributeError(name)
