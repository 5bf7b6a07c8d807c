"""The checks of lesson 04: forks, and rules for tic-tac-toe."""

from typing import Any

from nimkit.classroom.checks.check_answer import check_answer
from nimkit.classroom.checks.check_function import check_function
from nimkit.core.solver.backwards import survey
from nimkit.core.strategy import Function, name_of
from nimkit.core.support.prose import listing
from nimkit.games.tictactoe.game import TicTacToe
from nimkit.games.tictactoe.rules import newell_simon
from nimkit.games.tictactoe.threats import forks, threats
from nimkit.referee.check import check
from nimkit.referee.feedback import Feedback, drawn, judged
from nimkit.referee.guard.player import Player
from nimkit.strategies.rule_list import Rules

GAME = TicTacToe()
NEVER_LOSES = ("sound", "perfect")


def fork_cells(cells: Any) -> Feedback:
    """The forks on the board that the lesson shows."""
    return check_answer(cells, set(forks(GAME, ".O.X..O.X")), noun="cell")


def fork_finder(function: Function) -> Feedback:
    """The forks of either mark, on every board where it has no threat."""
    cases = [
        (board, mark) for board in _boards() for mark in "XO" if not threats(GAME, board, mark)
    ]
    return check_function(function, lambda board, mark: set(forks(GAME, board, mark)), cases)


def fourth_rule(rule: Function) -> Feedback:
    """A way to block forks that makes the list sound."""
    if not _offer(rule, two := GAME.parse("X../.O./..X")):
        told = f"On this board X has two fork cells, and {name_of(rule)} offers no cell"
        return judged(False, f"{told}: return a list of the safe cells.", drawn(GAME, two))
    for board in _boards_past_rule_3():
        them = "O" if GAME.turn(board) == "X" else "X"
        if len(theirs := forks(GAME, board, them)) > 1:
            continue
        if (offered := _offer(rule, board)) != theirs:
            state = "has just one fork cell" if theirs else "has no fork cell"
            cure = "return a list of that cell" if theirs else "return an empty list"
            told = (
                f"On this board {them} {state}, and {name_of(rule)} offers {offered or 'no cell'}"
            )
            return judged(False, f"{told}: {cure}.", drawn(GAME, board))
    report = check(GAME, Rules([*newell_simon[:3], rule, *newell_simon[4:]], name=_list_with(rule)))
    if report.verdict in NEVER_LOSES:
        return judged(True, "The list is sound: no game from the empty board beats it.")
    return judged(False, "The goal is the verdict Sound.", report)


def ninth_rule(rule: Function) -> Feedback:
    """One more rule, which keeps the list sound and mends some of its mistakes."""
    for board in _boards_past_rule_3():
        if (offered := _offer(rule, board)) != (traps := _traps(board)):
            ours, theirs = (listing(cells, "and") or "none" for cells in (traps, offered))
            told = f"{GAME.turn(board)} is to move, and the cells that go threat, block, fork are"
            told += f": {ours}. The cells that {name_of(rule)} offers are: {theirs}."
            return judged(False, told, drawn(GAME, board))
    before = len(check(GAME, newell_simon).mistakes)
    report = check(GAME, Rules([*newell_simon[:3], rule, *newell_simon[3:]], name=_list_with(rule)))
    if report.verdict in NEVER_LOSES and len(report.mistakes) < before:
        fewer = f"{len(report.mistakes)} positions, where the eight rules go wrong in {before}"
        return judged(True, f"The list is sound, and goes wrong in {fewer}.")
    goal = (
        f"The goal is to be sound, and go wrong in fewer than the eight rules' {before} positions."
    )
    return judged(False, goal, report)


def _boards() -> list[str]:
    """Every unfinished board, with the fewest marks first."""
    boards = [board for board, moves in survey(GAME, GAME.start, "Listing").items() if moves]
    return sorted(boards, key=lambda board: -board.count("."))


def _boards_past_rule_3() -> list[str]:
    """Those on which there is nothing to win, to block or to fork."""
    earlier_rules = Rules(newell_simon[:3])
    return [board for board in _boards() if not earlier_rules.rule(GAME, board)]


def _traps(board: str) -> list[int]:
    me, cells = GAME.turn(board), []
    for cell, after in GAME.moves(board).items():
        for block in threats(GAME, after, me):
            later = GAME.moves(after)[block]
            if not threats(GAME, later, GAME.turn(after)) and forks(GAME, later, me):
                cells.append(cell)
    return cells


def _list_with(rule: Function) -> str:
    return f"the list with {name_of(rule)}"


def _offer(rule: Function, board: str) -> list[int]:
    """The cells that a rule offers, or a `StudentError` if it fails."""
    alone, position = Rules([rule], name=name_of(rule)), GAME.parse(board)
    cells = list(Player(GAME, alone).weights(position))
    return cells if alone.rule(GAME, position) else []
