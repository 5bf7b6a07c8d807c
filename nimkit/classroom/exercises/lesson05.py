"""The checks of lesson 05: recursion on nested lists, and minimax."""

from typing import Any

from nimkit.classroom.checks.check_answer import check_answer
from nimkit.classroom.checks.check_function import check_function, with_remark
from nimkit.classroom.checks.number_trees import count_nodes, trees
from nimkit.classroom.exercises.inputs import places
from nimkit.classroom.exercises.lesson02 import first_imperfect
from nimkit.core.errors import brief
from nimkit.core.game import Game, Position
from nimkit.core.solver.solution import solve
from nimkit.core.strategy import Function
from nimkit.games.nim import Nim
from nimkit.games.number_tree import NumberTree
from nimkit.games.sticks import Sticks
from nimkit.games.tictactoe.game import TicTacToe
from nimkit.referee.feedback import Feedback, judged
from nimkit.referee.report import Report

BOARD = TicTacToe()


def _whole_trees() -> list[Any]:
    """The exercises promise whole numbers, so `isinstance(tree, int)` is a fair test for a leaf."""
    return [tree for tree in trees() if "." not in str(tree)]


def largest_leaf(function: Function) -> Feedback:
    """The largest number anywhere in a tree."""

    def right(tree: Any) -> Any:
        return max(map(right, tree)) if isinstance(tree, list) else tree

    return check_function(function, right, _whole_trees())


def backed_up(function: Function) -> Feedback:
    """A tree's value for MAX, whoever is to move."""

    def right(tree: Any, max_to_move: bool) -> Any:
        if not isinstance(tree, list):
            return tree
        return (max if max_to_move else min)(right(child, not max_to_move) for child in tree)

    return check_function(
        function, right, [(tree, turn) for tree in _whole_trees() for turn in (True, False)]
    )


def move_values(answer: Any) -> Feedback:
    """The value for X of each move on the board that the lesson shows."""
    solution = solve(BOARD)
    right = {cell: -solution.value(after) for cell, after in BOARD.moves("X.OOOX.X.").items()}
    return check_answer(answer, right, noun="cell")


def true_value(game: Game, position: Position, *memory: Any) -> float:
    return solve(game).value(position)


def minimax_value(value: Function) -> Feedback:
    """The value of a position in any game."""
    feedback = check_function(value, true_value, places())
    if feedback.arguments and isinstance(feedback.arguments[0], NumberTree):
        told = "A NumberTree is a game whose tree is those lists, and the position () is its root."
        return with_remark(feedback, told)
    return feedback


def best_move(strategy: Function) -> Report | Feedback:
    """Perfect at sticks, at tic-tac-toe with three marks played, and on trees."""
    cases: list[tuple[Game, Position]] = [(Sticks(10), 10), (Sticks(9, misere=True), 9)]
    cases += [(BOARD, "X...O...X"), (Nim(1, 2, 3), (1, 2, 3))]
    cases += [(NumberTree(tree), ()) for tree in trees() if 1 < count_nodes(tree) <= 16]
    if (report := first_imperfect(cases, strategy)).verdict != "perfect":
        goal = f"It must be perfect in {brief(report.game, 200)}."
        return report if report.verdict == "not attempted" else judged(False, goal, report)
    return judged(True, f"{report.name} is perfect in every position of {len(cases)} games.")


def game_count(count_games: Function) -> Feedback:
    """The number of ways to play a game out."""

    def right(game: Game, position: Position) -> int:
        return sum(right(game, after) for after in game.moves(position).values()) or 1

    return check_function(count_games, right, places())
