"""The checks of lesson 04: forks, and rules for tic-tac-toe."""

from typing import Any

from nimkit.backstage.calling import Function, name_of
from nimkit.classroom.by_hand import check_answer
from nimkit.classroom.functions import check_function
from nimkit.games.tictactoe.board_game import TicTacToe
from nimkit.games.tictactoe.rules import newell_simon
from nimkit.games.tictactoe.threats import forks
from nimkit.guard.player import Player
from nimkit.referee.check import check
from nimkit.referee.feedback import Feedback, drawn, judged
from nimkit.strategies.rule_list import Rules

GAME = TicTacToe()
NEVER_LOSES = ("sound", "perfect")


def fork_cells(cells: Any) -> Feedback:
    """The forks on the board that the lesson shows."""
    return check_answer(cells, set(forks(GAME, ".O.X..O.X")), noun="cell")


def fork_finder(function: Function) -> Feedback:
    """The forks of either mark, on boards where it has no threat."""
    boards = ["XO..X...O", "X...O...X", ".X.OX..O.", "XOX...O..", "X..O.X.O.", "....X...."]
    cases = [(board, mark) for board in boards for mark in "XO"]
    cases += [("XXO..XO..", "X"), ("XO...O.X.", "X")]
    return check_function(function, lambda board, mark: set(forks(GAME, board, mark)), cases)


def fourth_rule(rule: Function) -> Feedback:
    """A way to block forks that makes the list sound."""
    for board, wanted in (("X../.O./..X", None), (".X./XO./...", [0])):
        offered = _offer(rule, board)
        if not offered or offered != (wanted or offered):
            state = "has just one fork cell" if wanted else "has two fork cells"
            cure = "return a list of that cell" if wanted else "return a list of the safe cells"
            told = f"On this board X {state}, and {name_of(rule)} offers {offered or 'no cell'}"
            return judged(False, f"{told}: {cure}.", drawn(GAME, GAME.parse(board)))
    report = check(GAME, Rules([*newell_simon[:3], rule, *newell_simon[4:]], name=_list_with(rule)))
    if report.verdict in NEVER_LOSES:
        return judged(True, "The list is sound: no game from the empty board beats it.")
    return judged(False, "The goal is the verdict Sound.", report)


def ninth_rule(rule: Function) -> Feedback:
    """One more rule, which keeps the list sound and mends some of its mistakes."""
    _offer(rule, "X.O/.../...")  # a rule that is not written yet says so here
    before = len(check(GAME, newell_simon).mistakes)
    report = check(GAME, Rules([*newell_simon[:3], rule, *newell_simon[3:]], name=_list_with(rule)))
    goal = (
        f"The goal is to be sound, and go wrong in fewer than the eight rules' {before} positions."
    )
    return judged(report.verdict in NEVER_LOSES and len(report.mistakes) < before, goal, report)


def _list_with(rule: Function) -> str:
    return f"the list with {name_of(rule)}"


def _offer(rule: Function, board: str) -> list[int]:
    """The cells that a rule offers, or a `Slip` if it fails."""
    alone, position = Rules([rule], name=name_of(rule)), GAME.parse(board)
    cells = list(Player(GAME, alone).weights(position))
    return cells if alone.rule(GAME, position) else []
