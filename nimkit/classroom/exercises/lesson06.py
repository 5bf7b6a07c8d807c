"""The checks of lesson 06: alpha-beta, the order of moves, and a memory."""

from collections import Counter
from typing import Any

from nimkit.classroom.checks.check_answer import check_answer
from nimkit.classroom.checks.check_function import Call, check_function, with_remark
from nimkit.classroom.checks.check_search import check_search
from nimkit.classroom.exercises.inputs import graphs, places
from nimkit.classroom.exercises.lesson05 import BOARD, true_value
from nimkit.core.errors import NimkitError, brief, whole_numbers
from nimkit.core.game import Game, Position
from nimkit.core.searches.minimax import alphabeta
from nimkit.core.strategy import Function, name_of
from nimkit.core.support.prose import count
from nimkit.games.nim import Nim
from nimkit.games.number_tree import NumberTree
from nimkit.games.sticks import Sticks
from nimkit.games.tictactoe.game import TicTacToe
from nimkit.referee.feedback import Feedback, judged
from nimkit.referee.guard.watchdog import attempt
from nimkit.referee.own_search import Searcher
from nimkit.referee.spy import spied_on

MOST_NODES, FEWEST_NODES = 8_000, 2_000


def alpha_beta(search: Function) -> Feedback:
    """It makes the cuts on trees, and gives the right value in other games too."""
    if (on_trees := check_search(search)).passed:
        games = [place for place in places() if not isinstance(place[0], NumberTree)]
        if not (feedback := check_function(search, true_value, games)).passed:
            return feedback
    return on_trees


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
    small: list[tuple[Game, Position, Any]] = [(*place, {}) for place in places()]
    if not (feedback := check_function(value, true_value, small)).passed:
        return feedback
    if failure := _unused_memory(value) or _forgotten_draws(value):
        return judged(False, f"Its values are right so far. {failure}")
    large = [(Sticks(60), 60), (TicTacToe(), "X.O......"), (Nim(5, 6, 7), (5, 6, 7))]
    if not (last := check_function(value, true_value, [(*at, {}) for at in large])).passed:
        return last
    return judged(
        True, f"{name_of(value)} passed on {len(small) + len(large)} inputs, and remembers."
    )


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
    return (
        f"{lead}, `memory` held {count(len(memory), 'value')}, and it had asked for the moves from "
        f"pile {again} as many as {times:,} times. Each pile needs working out only once."
    )


def _forgotten_draws(value: Function) -> str:
    """A value of 0 is false to Python, and so is easily taken for no value."""
    start, memory = "XOX.O..X.", dict[Any, Any]()
    game, asked = _counting_moves(BOARD)
    for _ in range(2):
        asked.clear()
        attempt(Call(name_of(value)), (BOARD, start, {}), lambda: value(game, start, memory))
    if asked.keys() <= {start, *BOARD.moves(start).values()}:
        return ""
    return (
        f"But asked twice about the drawn board {start!r}, with one `memory`, it searched below "
        "the next move both times. It needs working out only once, whatever its value."
    )


def thrifty_search(search: Function) -> Feedback:
    """Alpha-beta that is right on any tree, and that order and memory make quick."""
    if not (feedback := check_search(search)).passed:
        return feedback
    cases = [(NumberTree({"B": [3, 12], "C": [2, 4]}), ()), *graphs(900), *places()]
    cases += [(BOARD, board) for board in BOARD.moves(BOARD.start).values()]
    if not (feedback := check_function(search, true_value, cases)).passed:
        fact = "It was right on all of Exercise 2's trees, where no position comes twice."
        return with_remark(feedback, fact)
    board, asked = _counting_moves(BOARD)
    if value := Searcher(search).value(board, BOARD.start, "the empty board"):
        return judged(False, f"It gives the empty board the value {value}, but that is a draw.")
    told = f"For the empty board it calls game.moves {asked.total():,} times"
    return judged(asked.total() < FEWEST_NODES, f"{told}. The goal is under {FEWEST_NODES:,}.")
