"""The checks of lessons 05 and 06: minimax, and the ways to search less."""

from collections import Counter
from typing import Any

from nimkit.analysis.census import census
from nimkit.backstage.calling import Function, name_of
from nimkit.classroom.by_hand import check_answer
from nimkit.classroom.check_search import check_search
from nimkit.classroom.functions import Call, check_function
from nimkit.core.game import Game, Position
from nimkit.core.searches import alphabeta
from nimkit.core.solution import solve
from nimkit.games.nim.nim_game import Nim
from nimkit.games.number_tree import NumberTree
from nimkit.games.sticks.stick_game import Sticks
from nimkit.games.tictactoe.board_game import TicTacToe
from nimkit.guard.watchdog import attempt
from nimkit.referee.check import check
from nimkit.referee.feedback import Feedback, judged
from nimkit.referee.own_search import Searcher, spied_on
from nimkit.referee.report import Report
from nimkit.support.errors import NimkitError, brief, whole_numbers
from nimkit.support.prose import count

BOARD = TicTacToe()
MOST_NODES, FEWEST_NODES = 8_000, 2_000


def move_values(answer: Any) -> Feedback:
    """The value for X of each move on the board that the lesson shows."""
    solution = solve(BOARD)
    right = {cell: -solution.value(after) for cell, after in BOARD.moves("X.OOOX.X.").items()}
    return check_answer(answer, right, noun="cell")


def _true_value(game: Game, position: Position, *memory: Any) -> float:
    return solve(game).value(position)


def minimax_value(value: Function) -> Feedback:
    """The value of a position in any game."""
    cases: list[tuple[Game, Position]] = [(Sticks(pile), pile) for pile in range(9)]
    cases += [(Sticks(4, misere=True), 4), (Nim(1, 2, 3), (1, 2, 3))]
    cases += [(TicTacToe(), board) for board in ["XOXXOOOXX", "X.OOOX.X.", "XO..X...O"]]
    cases += [(NumberTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), ())]
    feedback = check_function(value, _true_value, cases)
    if "(Sticks(1), 1) gave -1," in feedback.details:
        fact = "From 1 stick the only move leaves 0, and the −1 there is for the other player."
        return judged(False, f"{feedback.details} {fact}")
    return feedback


def best_move(strategy: Function) -> Report | Feedback:
    """Perfect at sticks, and at tic-tac-toe with three marks played."""
    for game, position in ((Sticks(10), None), (TicTacToe(), "X...O...X")):
        if (report := check(game, strategy, position=position)).verdict != "perfect":
            return report
    return judged(True, f"{report.name} is perfect in every position of both games.")


def game_count(count_games: Function) -> Feedback:
    """The number of ways to play a game out."""
    games = [Sticks(0), Sticks(3), Sticks(10), Nim(2, 3), TicTacToe((2, 3), 3)]
    cases = [(game, game.start) for game in games]
    return check_function(count_games, lambda game, start: census(game).games, cases)


def skipped_leaves(leaves: Any) -> Feedback:
    """The leaves that alpha-beta never looks at."""
    tree = [[6, 9, 7], [8, 4, 11], [5, 10, 1]]
    seen = {step.value for step in alphabeta(NumberTree(tree)).steps if step.kind == "leaf"}
    return check_answer(leaves, {leaf for three in tree for leaf in three} - seen, noun="leaf")


def move_order(typed: Any) -> Feedback:
    """An order of the cells that saves alpha-beta enough work."""
    try:
        order = whole_numbers(typed, "A cell") if not isinstance(typed, set | dict) else None
    except (NimkitError, TypeError):
        order = None
    if order is None or not set(order) <= set(range(9)):
        return judged(False, f"You have {brief(typed)}: write a list of cells, each from 0 to 8.")
    visited = alphabeta(BOARD, order=order).visited
    words = f"Your order visits {visited:,} nodes. The goal is under {MOST_NODES:,}."
    return judged(visited < MOST_NODES, words)


def remembered_value(value: Function) -> Feedback:
    """Minimax that really uses its memory, as a count of its work on a small pile shows."""
    small: list[tuple[Game, Position, Any]] = [(Sticks(pile), pile, {}) for pile in (0, 1, 4, 7)]
    if not (feedback := check_function(value, _true_value, small)).passed:
        return feedback
    if slip := _unused_memory(value):
        return judged(False, f"Its values are right so far. {slip}")
    large = [(Sticks(60), 60), (TicTacToe(), "X.O......"), (Nim(5, 6, 7), (5, 6, 7))]
    return check_function(value, _true_value, small + [(game, start, {}) for game, start in large])


def _counting_moves(game: Game) -> tuple[Game, Counter[Position]]:
    """A copy of `game`, and how often it is asked for the moves from each position."""
    asked: dict[str, Counter[Position]] = {"moves": Counter(), "score": Counter()}
    return spied_on(game, lambda question, at: asked[question].update([at])), asked["moves"]


def _unused_memory(value: Function) -> str:
    pile, memory = 15, dict[Any, Any]()
    game, asked = _counting_moves(Sticks())
    attempt(Call(name_of(value)), (Sticks(pile), pile, {}), lambda: value(game, pile, memory))
    lead = f"But after a search of {pile} sticks"
    if not memory:
        return f"{lead}, `memory` was still empty: store each value in the dict that you are given."
    if asked.total() < 40 * pile:
        return ""
    again, times = asked.most_common(1)[0]
    repeated = f"it had asked for the moves from pile {again} as many as {times:,} times"
    if len(memory) < pile:
        return (
            f"{lead}, `memory` held only {count(len(memory), 'value')}, and {repeated}. "
            "Every call must get that same `memory`, and store its value there."
        )
    return (
        f"{lead}, {repeated}, although `memory` held {len(memory)} values. "
        "Look a position up there before you work it out."
    )


def thrifty_search(search: Function) -> Feedback:
    """Alpha-beta that is right on any tree, and that order and memory make quick."""
    if not (feedback := check_search(search)).passed:
        return feedback
    games = [NumberTree({"B": [3, 12], "C": [2, 4]}), *map(Sticks, range(13)), Nim(2, 3)]
    cases = [(game, game.start) for game in games]
    if not (feedback := check_function(search, _true_value, cases)).passed:
        rule = "Check that it tries every move of any game, and what the key of its memory holds."
        return judged(False, f"{feedback.details} {rule}")
    board, asked = _counting_moves(BOARD)
    if value := Searcher(search).value(board, BOARD.start):
        return judged(False, f"It gives the empty board the value {value}, but that is a draw.")
    told = f"For the empty board it calls game.moves {asked.total():,} times"
    return judged(asked.total() < FEWEST_NODES, f"{told}. The goal is under {FEWEST_NODES:,}.")
