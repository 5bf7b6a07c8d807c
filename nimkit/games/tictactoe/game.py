"""Tic-tac-toe, on a flat or cubic board of any size."""

import re
from collections.abc import Iterable
from math import comb, prod
from operator import itemgetter
from typing import Any

from nimkit.core.errors import NimkitError, TooBig, brief, whole_number, whole_numbers, yes_or_no
from nimkit.core.game import Position
from nimkit.core.inheritance import author_of, same_rules
from nimkit.core.strategy import Strategy
from nimkit.core.support.limits import spend
from nimkit.games.tictactoe.lines import LineGame, Sides, board_rows, symmetries
from nimkit.games.tictactoe.needs import read_needs
from nimkit.games.tictactoe.parsing import OTHER, read_board, read_mark
from nimkit.games.tictactoe.rules import newell_simon
from nimkit.games.tictactoe.solver import TicTacToeSolver

MOST_CELLS = 400


class TicTacToe(LineGame):
    """Mark empty cells in turn. The first with `k` in a row wins, or loses if `misere`.

    `size` is a side (3, unless you say otherwise), `(rows, columns)` or `(layers, rows,
    columns)`, and `k` defaults to the shortest side. X starts, unless `first_mark="O"`.
    A position is a string of X, O and dots, row by row, and a move is a cell number from 0.

    >>> TicTacToe().moves("XOXOXO...")
    {6: 'XOXOXOX..', 7: 'XOXOXO.X.', 8: 'XOXOXO..X'}
    """

    size: int | Sides = 3
    misere = False
    best_score = 1
    can_draw = True
    start = "........."

    def __init__(
        self,
        size: int | Iterable[int] | None = None,
        k: int | None = None,
        *,
        first_mark: str | None = None,
        misere: bool | None = None,
    ) -> None:
        # What is left out comes from the class, so a subclass can simply say `size = 4`.
        self.shape = _read_shape(self.size if size is None else size)
        self.size = self.shape[0] if self.shape == self.shape[:1] * 2 else self.shape
        if k is None:
            k = min(self.shape) if author_of(self, "k") is LineGame else self.k
        self.k = whole_number(k, "k, the number in a row,", least=1)
        if self.k > max(self.shape):
            raise NimkitError(
                f"No line on this board is {self.k} cells long: use k={max(self.shape)} or less."
            )
        self.first_mark = read_mark(
            self.first_mark if first_mark is None else first_mark, "first_mark"
        )
        self.misere = yes_or_no(self.misere if misere is None else misere, "misere")
        empty = "." * prod(self.shape)
        self.start = empty if author_of(self, "start") is TicTacToe else self.parse(self.start)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "size" and type(self) is TicTacToe and "start" in vars(self):
            raise NimkitError(f"A board keeps its size: make a new one, TicTacToe({brief(value)}).")
        if name in ("k", "shape"):  # it was worked out for the old rules
            vars(self).pop("read_lines", None)
        super().__setattr__(name, value)

    def moves(self, position: str) -> dict[int, str]:
        mark = self.turn(position)
        if OTHER[mark] * self.k in self.read_lines(position):
            return {}
        return {
            cell: position[:cell] + mark + position[cell + 1 :]
            for cell, held in enumerate(position)
            if held == "."
        }

    def score(self, position: str) -> float:
        if OTHER[self.turn(position)] * self.k in self.read_lines(position):
            return 1 if self.misere else -1
        return 0

    def _is_misjudged(self, finished: str) -> bool:
        return self.is_plain(finished) and bool(self.full_lines(finished, self.turn(finished)))

    def parse(self, typed: Any) -> Any:
        try:
            board = read_board(typed, prod(self.shape), self.shape[-1])
        except NimkitError:
            if not same_rules(self, TicTacToe, "moves") and not self._is_mistyped_board(typed):
                return typed  # new rules may have new kinds of position
            raise
        usual = same_rules(self, TicTacToe, "moves", "turn")
        if usual and (fault := self._fault(board, self.first_mark)):
            other = OTHER[self.first_mark]
            if self._fault(board, other):
                raise NimkitError(f"{fault}: check the board for a mark too many or too few.")
            raise NimkitError(
                f'{fault}: if {other} started, make the game with first_mark="{other}".'
            )
        return board

    def canonical_position(self, position: str) -> str:
        if not same_rules(self, TicTacToe):
            return position
        orders = symmetries(self.shape)
        spend(len(orders) * (1 + len(position) // 32))
        return max("".join(itemgetter(*order)(position)) for order in orders)

    def position_grid(self, position: Position) -> list[str] | None:
        wanted = self.is_plain(position) and same_rules(self, TicTacToe, "position_text")
        return board_rows(self, position) if wanted else None

    def rules_in_words(self) -> str:
        layers = ", within a layer or through the layers," if len(self.shape) == 3 else ""
        return f"The first with {self.k} in a row{layers} {'loses' if self.misere else 'wins'}."

    def own_opponents(self) -> list[Strategy]:
        return [newell_simon] if self.shape == (3, 3) else []

    def solver_class(self) -> type | None:
        # Its search counts on a line winning, and on boards that play can reach.
        return TicTacToeSolver if not self.misere and same_rules(self, TicTacToe, "parse") else None

    def fewest_positions(self, position: str) -> int:
        if not self.moves(position):
            return 1
        empty = position.count(".")
        mine, theirs = (  # the fewest more marks with which each could have a line
            min(map(int.bit_count, needs), default=empty) for needs in read_needs(self, position)
        )
        # Until someone can have a line, the marks can stand anywhere.
        free_moves = min(2 * mine - 1, 2 * theirs, empty)
        return sum(comb(empty, made) * comb(made, made // 2) for made in range(free_moves + 1))

    def is_plain(self, position: Position) -> bool:
        """Is this an ordinary board? A subclass may have other positions."""
        whole = isinstance(position, str) and len(position) == len(self.start)
        return whole and not position.strip("XO.")

    def _is_mistyped_board(self, typed: Any) -> bool:
        """Does play start from an ordinary board, and is `typed` written like one?"""
        ordinary = re.fullmatch(f"[XO.]{{{prod(self.shape)}}}", str(self.start))
        written = isinstance(typed, str) and re.fullmatch(r"[XOxo0._/|\s-]+", typed)
        return bool(ordinary and (written or isinstance(typed, list)))

    def _fault(self, board: str, first: str) -> str | None:
        """Why no game that `first` started can reach this board, if none can."""
        second = OTHER[first]
        lead = board.count(first) - board.count(second)
        if lead not in (0, 1):
            counts = f"{board.count('X')} X and {board.count('O')} O"
            return f"The board has {counts}, which cannot happen when {first} starts"
        held = self.read_lines(board)
        if first * self.k not in held and second * self.k not in held:
            return None
        just_moved, to_move = (first, second) if lead else (second, first)
        won, won_before = self.full_lines(board, just_moved), self.full_lines(board, to_move)
        if won and won_before:
            return "Both X and O have a line, but the game stops at the first one"
        if won_before or (won and not set(won[0]).intersection(*won)):
            return f"Play went on after {to_move if won_before else just_moved} had made a line"
        return None

    def __repr__(self) -> str:
        if type(self) is not TicTacToe:
            return super().__repr__()
        written = [] if self.size == 3 else [str(self.size)]
        if self.k != min(self.shape):
            written.append(f"k={self.k}")
        if self.first_mark == "O":
            written.append('first_mark="O"')
        if self.misere:
            written.append("misere=True")
        return f"TicTacToe({', '.join(written)})"


def _read_shape(size: Any) -> Sides:
    if isinstance(size, str):
        size = size.lower().replace("x", " ").replace("×", " ")
    shape = whole_numbers(size if isinstance(size, Iterable) else [size], "Each side", least=1)
    if len(shape) == 1:
        shape *= 2
    if len(shape) not in (2, 3):
        raise NimkitError(
            f"size must be a side, (rows, columns) or (layers, rows, columns), not {brief(size)}."
        )
    if prod(shape) > MOST_CELLS:
        raise TooBig(f"That board is too big: choose one of at most {MOST_CELLS} cells.")
    return shape
